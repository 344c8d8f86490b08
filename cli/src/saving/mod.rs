//! Writing files and folders so that nothing is lost: whole or not at all, and one writer at a time.

pub mod folder;
pub mod kept;
mod lock;
pub mod whole;
