//! `collect-script`: the `psql` script that exports the evidence. The database's owner runs it, so we open no socket.

use std::io::Write;

use crate::output;

const SCRIPT: &str = include_str!("../assets/collect.sql");

pub fn print_script() -> anyhow::Result<bool> {
    let mut out = output::for_programs();
    out.write_all(SCRIPT.as_bytes())?;
    out.flush()?;
    Ok(true)
}
