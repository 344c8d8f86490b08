//! Finds the files that a source file imports from. It relies on the layout that `rustfmt` gives.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// Each file's code by its path, without comment lines or unit tests.
pub type Sources = BTreeMap<String, String>;

const DEFINING_WORDS: &[&str] = &["struct", "enum", "trait", "type", "fn", "const", "static", "macro_rules"];

/// All but `lib.rs`, which is above everything and which nothing may import from.
pub fn read_sources(folder: &Path) -> io::Result<Sources> {
    let mut sources = Sources::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = read_sources(&entry.path())?;
            sources.extend(inner.into_iter().map(|(file, code)| (format!("{name}/{file}"), code)));
        } else if name.ends_with(".rs") && name != "lib.rs" && name != "tests.rs" {
            sources.insert(name, code_in(&fs::read_to_string(entry.path())?));
        }
    }
    Ok(sources)
}

fn code_in(text: &str) -> String {
    let mut code = Vec::new();
    let mut is_in_tests = false;
    for line in text.lines() {
        if line == "mod tests {" {
            is_in_tests = true;
        }
        if !is_in_tests && line != "mod tests;" && !line.trim_start().starts_with("//") {
            code.push(line);
        }
        if line == "}" {
            is_in_tests = false;
        }
    }
    code.join("\n")
}

/// The file behind each path in `file`, or why that cannot be told.
pub fn imports_of<'a>(file: &str, sources: &'a Sources) -> Vec<Result<&'a str, String>> {
    let tokens = tokens_of(&sources[file]);
    let mut imports = Vec::new();
    if let Some(fault) = hiding_place(file, &tokens) {
        imports.push(Err(fault.to_owned()));
    }
    for (index, &token) in tokens.iter().enumerate() {
        let is_visibility = tokens[..index].ends_with(&["pub", "(", "in"]);
        if token == "crate" && tokens[index + 1..].starts_with(&["::"]) && !is_visibility {
            let paths = paths_in(&mut &tokens[index + 2..], &[]);
            imports.extend(paths.iter().map(|path| defining_file(path, sources)));
        }
    }
    imports
}

/// A file reaches its parent through `super`, and its children by their bare names.
fn hiding_place(file: &str, tokens: &[&str]) -> Option<&'static str> {
    if tokens.windows(2).any(|pair| pair == ["super", "::"]) {
        Some("has a path that starts with super, not crate")
    } else if file.ends_with("/mod.rs") {
        let holds_code = tokens.iter().any(|token| DEFINING_WORDS.contains(token));
        holds_code.then_some("holds code, which belongs in a file beside it")
    } else {
        let has_children = tokens.windows(3).any(|three| matches!(three, ["mod", _, ";"]));
        has_children.then_some("has child modules, which belong in a mod.rs")
    }
}

/// Words, `::` and other single characters.
fn tokens_of(code: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            ':' if rest.starts_with("::") => 2,
            _ if is_in_word(first) => rest.find(|character| !is_in_word(character)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Takes one path, or one tree of them in braces, from the start of `tokens`.
fn paths_in<'a>(tokens: &mut &[&'a str], parent: &[&'a str]) -> Vec<Vec<&'a str>> {
    match **tokens {
        ["{", ..] => {
            let mut paths = Vec::new();
            // Each turn starts at the opening brace or at a comma.
            while !matches!(tokens, [] | ["}", ..] | [",", "}", ..]) {
                *tokens = &tokens[1..];
                paths.extend(paths_in(tokens, parent));
            }
            let end = tokens.iter().position(|&token| token == "}").map_or(0, |brace| brace + 1);
            *tokens = &tokens[end..];
            paths
        }
        [name, "::", ..] => {
            *tokens = &tokens[2..];
            paths_in(tokens, &[parent, &[name]].concat())
        }
        [name, ..] => {
            let is_renamed = tokens.get(1) == Some(&"as");
            *tokens = &tokens[if is_renamed { 3 } else { 1 }..];
            vec![if name == "self" { parent.to_vec() } else { [parent, &[name]].concat() }]
        }
        [] => Vec::new(),
    }
}

fn defining_file<'a>(path: &[&str], sources: &'a Sources) -> Result<&'a str, String> {
    for length in 1..=path.len() {
        let Some((file, code)) = sources.get_key_value(&format!("{}.rs", path[..length].join("/"))) else { continue };
        if path.get(length).is_none_or(|name| defines(code, name)) {
            return Ok(file);
        }
    }
    Err(format!("does not name the defining file in crate::{}", path.join("::")))
}

fn defines(code: &str, name: &str) -> bool {
    let tokens: Vec<&str> = code.lines().filter(|line| line.contains(name)).flat_map(tokens_of).collect();
    let is_item = |pair: &[&str]| pair[1] == name && (DEFINING_WORDS.contains(&pair[0]) || pair[0] == "mod");
    tokens.windows(2).any(is_item) || tokens.windows(3).any(|three| three == ["macro_rules", "!", name])
}
