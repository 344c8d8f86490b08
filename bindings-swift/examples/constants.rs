//! Writes the core's codes, kinds, algorithms and default clock skew into the given folder as constants for Swift and
//! Kotlin, and the lists as JSON for their tests.

use std::fmt::{Debug, Display};
use std::path::PathBuf;

use counterfoil::binding::DEFAULT_RELEASE_CLOCK_SKEW;
use counterfoil::{Algorithm, ChainKind, Code, FaultStatus, Kind, Outcome, Trail};
use heck::{ToLowerCamelCase, ToShoutySnakeCase};

const HEADER: &str = "// Generated from the core's lists. Do not edit.\n";

fn declare(swift: &mut String, kotlin: &mut String, name: &str, all: &[impl Debug + Display]) {
    let doc = "\n/** Names that reports use. Later versions may add more. */\n";
    *swift += &format!("{doc}public enum {name} {{\n");
    *kotlin += &format!("{doc}object {name} {{\n");
    let (mut swift_names, mut kotlin_names) = (Vec::new(), Vec::new());
    for value in all {
        let variant = format!("{value:?}");
        let (camel, upper) = (variant.to_lower_camel_case(), variant.to_shouty_snake_case());
        *swift += &format!("    public static let {camel} = \"{value}\"\n");
        *kotlin += &format!("    const val {upper} = \"{value}\"\n");
        swift_names.push(camel);
        kotlin_names.push(upper);
    }
    *swift += &format!("    public static let all = [{}]\n}}\n", swift_names.join(", "));
    *kotlin += &format!("    val all = listOf({})\n}}\n", kotlin_names.join(", "));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: constants FOLDER")?);
    let (mut swift, mut kotlin) = (HEADER.to_owned(), format!("{HEADER}package counterfoil\n"));
    declare(&mut swift, &mut kotlin, "Code", Code::ALL);
    declare(&mut swift, &mut kotlin, "Kind", Kind::ALL);
    declare(&mut swift, &mut kotlin, "Algorithm", Algorithm::ALL);
    declare(&mut swift, &mut kotlin, "ChainKind", ChainKind::ALL);
    declare(&mut swift, &mut kotlin, "FaultStatus", FaultStatus::ALL);
    declare(&mut swift, &mut kotlin, "Trail", Trail::ALL);
    declare(&mut swift, &mut kotlin, "Outcome", Outcome::ALL);
    let (doc, skew) =
        ("/** How long after its expiry a release is still taken. */", DEFAULT_RELEASE_CLOCK_SKEW.as_secs());
    swift += &format!("\n{doc}\npublic let defaultReleaseClockSkewSeconds: Double = {skew}\n");
    kotlin += &format!("\n{doc}\nconst val DEFAULT_RELEASE_CLOCK_SKEW_SECONDS = {skew}L\n");
    std::fs::write(folder.join("Constants.swift"), swift)?;
    std::fs::write(folder.join("Constants.kt"), kotlin)?;
    let lists = serde_json::json!([
        Code::ALL,
        Kind::ALL,
        Algorithm::ALL,
        ChainKind::ALL,
        FaultStatus::ALL,
        Trail::ALL,
        Outcome::ALL
    ]);
    Ok(std::fs::write(folder.join("constants.json"), lists.to_string())?)
}
