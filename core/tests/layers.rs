//! The core's modules import only downwards, never in a circle, and from the file that defines the name.

#![allow(clippy::unwrap_used, reason = "test helpers")]

#[path = "layers/imports.rs"]
mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{Sources, imports_of, read_sources};

/// From the top. A module imports only from itself and from the lines below its own, so no two form a circle.
const LAYERS: &[&[&str]] = &[
    &["binding"],
    &["sign"],
    &["ledger"],
    &["audit", "bundle", "export"],
    &["governance", "offline", "receiving", "verifier"],
    &["stream"],
    &["examine"],
    &["input", "kinds"],
    &["check"],
    &["trust"],
    &["fail_on"],
    &["policy", "report", "timestamp"],
    &["decision"],
    &["json"],
    &["crypto", "finding"],
    &["names", "time"],
    &["error"],
    &["code"],
    &["limits", "parallel", "plain_text", "spelling"],
];

/// The files that each file imports from.
type Graph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap_or(file)
}

fn depth(file: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&top_module(file)))
}

fn faults(sources: &Sources) -> Vec<String> {
    let mut faults = Vec::new();
    let mut graph = Graph::new();
    for file in sources.keys() {
        if depth(file).is_none() {
            faults.push(format!("{file} is in no layer"));
        }
        for import in imports_of(file, sources) {
            match import {
                Ok(target) => graph.entry(file).or_default().extend([target]),
                Err(fault) => faults.push(format!("{file} {fault}")),
            }
        }
    }
    for (file, targets) in &graph {
        for target in targets {
            if top_module(file) != top_module(target) && depth(target) <= depth(file) {
                faults.push(format!("{file} imports {target}, which is not below it"));
            }
        }
    }
    let mut cleared = BTreeSet::new();
    let circle = graph.keys().find_map(|file| circle_from(file, &graph, &mut Vec::new(), &mut cleared));
    faults.extend(circle.map(|files| format!("a circle: {}", files.join(" -> "))));
    faults
}

/// The first circle that is reached from `file`, which was itself reached through `trail`.
fn circle_from<'a>(
    file: &'a str,
    graph: &Graph<'a>,
    trail: &mut Vec<&'a str>,
    cleared: &mut BTreeSet<&'a str>,
) -> Option<Vec<&'a str>> {
    if let Some(start) = trail.iter().position(|&earlier| earlier == file) {
        return Some([&trail[start..], &[file]].concat());
    }
    if cleared.contains(file) {
        return None;
    }
    trail.push(file);
    let mut targets = graph.get(file).into_iter().flatten().filter(|&&target| target != file);
    let circle = targets.find_map(|target| circle_from(target, graph, trail, cleared));
    trail.pop();
    cleared.insert(file);
    circle
}

fn core() -> Sources {
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap()
}

/// The faults that the core gains when `code` is added to one of its files.
fn faults_with(file: &str, code: &str) -> Vec<String> {
    let mut sources = core();
    let before = faults(&sources);
    sources.entry(file.to_owned()).or_default().insert_str(0, &format!("{code}\n"));
    faults(&sources).into_iter().filter(|fault| !before.contains(fault)).collect()
}

#[test]
fn the_core_keeps_to_its_layers() {
    let faults = faults(&core());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_import_from_above_or_beside_is_a_fault() {
    for code in [
        "use crate::limits::Limits;",
        "use crate::{\n    limits::{self as bounds},\n};",
        "fn depth() -> usize { crate::limits::Limits::default().max_depth }",
    ] {
        assert_eq!(faults_with("parallel.rs", code), ["parallel.rs imports limits.rs, which is not below it"]);
    }
    assert_eq!(
        faults_with("offline.rs", "use crate::sign::key::SigningKey;"),
        ["offline.rs imports sign/key.rs, which is not below it"]
    );
}

#[test]
fn a_circle_within_one_module_is_a_fault() {
    let sources = [
        ("json/one.rs", "use crate::json::two::Two;\npub struct One;"),
        ("json/two.rs", "use crate::json::three;\npub struct Two;"),
        ("json/three.rs", "use crate::json::{one::One};"),
    ];
    let sources = sources.map(|(file, code)| (file.to_owned(), code.to_owned())).into();
    assert_eq!(faults(&sources), ["a circle: json/one.rs -> json/two.rs -> json/three.rs -> json/one.rs"]);
}

#[test]
fn whatever_could_hide_an_import_is_a_fault() {
    for (file, code, fault) in [
        ("stream.rs", "use crate::Error;", "does not name the defining file in crate::Error"),
        ("stream.rs", "use crate::json;", "does not name the defining file in crate::json"),
        ("stream.rs", "use crate::time::Error;", "does not name the defining file in crate::time::Error"),
        ("stream.rs", "use crate::time::*;", "does not name the defining file in crate::time::*"),
        ("json/value.rs", "use super::write::Object;", "has a path that starts with super, not crate"),
        ("json/value.rs", "mod inner;", "has child modules, which belong in a mod.rs"),
        ("json/mod.rs", "fn helper() {}", "holds code, which belongs in a file beside it"),
        ("newcomer.rs", "", "is in no layer"),
    ] {
        assert_eq!(faults_with(file, code), [format!("{file} {fault}")]);
    }
}
