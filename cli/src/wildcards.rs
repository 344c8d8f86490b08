//! `*` and `?` in a PATH, which Windows leaves to the program. No file's name there can hold either.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use glob::MatchOptions;

/// As a shell elsewhere matches, but in any letter case.
const MATCHING: MatchOptions =
    MatchOptions { case_sensitive: false, require_literal_separator: true, require_literal_leading_dot: true };

/// The files and folders that an operand names, in name order.
pub fn expand(operand: &Path) -> anyhow::Result<Vec<PathBuf>> {
    // A prefix such as `\\?\C:` is no wildcard.
    let has_wildcard = operand
        .components()
        .any(|part| matches!(part, std::path::Component::Normal(name) if name.to_string_lossy().contains(['*', '?'])));
    if !cfg!(windows) || !has_wildcard {
        return Ok(vec![operand.to_owned()]);
    }
    let expanded = || {
        // A bracket is an ordinary character of a name.
        let pattern = operand.to_str().context("it is not Unicode")?.replace('[', "[[]");
        let matches = glob::glob_with(&pattern, MATCHING)?.collect::<Result<Vec<_>, _>>()?;
        ensure!(!matches.is_empty(), "no file matches it");
        Ok(matches)
    };
    expanded().with_context(|| format!("cannot read {}", operand.display()))
}
