//! Workbooks. `calamine` gives their values, and each format's file adds how a value is shown.

mod filling;
mod look;
mod ods;
pub(super) mod sheets;
mod xls;
mod xlsx;
