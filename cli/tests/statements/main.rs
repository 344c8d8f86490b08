//! Statements in every kind of file and style, against one set of payments.
#![cfg(test)]

mod limits;
mod payments;
mod styles;
mod wording;
mod workbooks;
