//! Python's enums, constants and dataclasses. A class `X` inherits from `XMethods` when `_methods.py` defines that.

use heck::ToSnakeCase;
use serde_json::Value;

use crate::model::{Member, Model, Record, Shape};
use crate::prose::{self, NOTICE};
use crate::special_cases;

/// Those that a member could be named after. Such a member gets a trailing underscore.
const KEYWORDS: &str = "and as assert async await break class continue def del elif else except finally for from \
                        global if import in is lambda nonlocal not or pass raise return try while with yield";

/// `_names.py`.
pub fn names(model: &Model, methods: &str) -> String {
    let mut file = header(
        "The names that results use. Closed sets are enums; sets that will grow are plain strings with constants.",
    );
    file += "from typing import Final\n\nfrom . import _methods, _result\n";
    for list in &model.lists {
        let (bases, annotation) = match methods_of(&list.name, methods) {
            _ if list.grows => (String::new(), ": Final"),
            Some(_) => (format!("(_methods.{}Methods)", list.name), ""),
            None => ("(_result.Name)".to_owned(), ""),
        };
        file += &format!("\n\nclass {}{bases}:\n{}\n", list.name, docstring(&list.doc));
        for name in &list.names {
            let constant = special_cases::python_constant(&name.text);
            file += &format!("    {constant}{annotation} = {:?}\n{}", name.text, docstring(&name.doc));
        }
    }
    file
}

/// `_types.py`, which also exports all of `_names.py`.
pub fn types(model: &Model, methods: &str) -> String {
    let records: Vec<_> =
        model.records.iter().filter(|record| record.name != special_cases::HOLDS_SIGNED_CONTENT).collect();
    let mut exported: Vec<_> = model.lists.iter().map(|list| list.name.as_str()).collect();

    let mut file = header("Every result but Report, and every list of names.");
    file += "import dataclasses\nfrom collections.abc import Mapping\nfrom decimal import Decimal\n\n";
    file += "from . import _methods, _result\n";
    file += &format!("from ._names import (\n    {},\n)\n", exported.join(",\n    "));
    exported.extend(records.iter().map(|record| record.name.as_str()));
    exported.sort_unstable();
    file += &format!("\n__all__ = [\n    \"{}\",\n]\n", exported.join("\",\n    \""));
    for record in records {
        file += &dataclass(model, record, methods);
    }
    file
}

/// The generator keeps one statement on one line and sorts names by code point, which may break those rules.
fn header(doc: &str) -> String {
    format!("# {NOTICE}\n# ruff: noqa: E501, I001, RUF022, RUF100\n# fmt: off\n\"\"\"{doc}\"\"\"\n\n")
}

/// The source of the class that holds a type's hand-written methods.
fn methods_of<'a>(name: &str, methods: &'a str) -> Option<&'a str> {
    methods.split("\nclass ").find(|class| class.starts_with(&format!("{name}Methods(")))
}

fn dataclass(model: &Model, record: &Record, methods: &str) -> String {
    let (name, methods) = (&record.name, methods_of(&record.name, methods));
    let type_argument = special_cases::python_type_argument(name);
    let mut bases: Vec<_> = methods.iter().map(|_| format!("_methods.{name}Methods{type_argument}")).collect();
    bases.push(record.base.unwrap_or("_result.Result").to_owned());
    let own_repr = if methods.is_some_and(|class| class.contains("def __repr__(")) { ", repr=False" } else { "" };

    let mut class = format!("\n\n@dataclasses.dataclass(frozen=True, kw_only=True{own_repr})\n");
    class += &format!("class {name}({}):\n{}\n", bases.join(", "), docstring(&record.doc));
    for member in model.own_members(record) {
        class += &format!("    {}\n{}", field(model, member), docstring(&member.doc));
    }
    class
}

fn field(model: &Model, member: &Member) -> String {
    let mut name = member.name.to_snake_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        name.push('_');
    }
    let mut metadata = Vec::new();
    if name != member.name {
        metadata.push(format!("\"json\": {:?}", member.name));
    }
    if !member.is_always_printed {
        metadata.push("\"omits_default\": True".to_owned());
    }
    let mut arguments: Vec<_> = member.default.iter().map(|value| default(model, &member.shape, value)).collect();
    if !metadata.is_empty() {
        arguments.push(format!("metadata={{{}}}", metadata.join(", ")));
    }
    let declared = format!("{name}: {}", annotation(model, &member.shape));
    if arguments.is_empty() { declared } else { format!("{declared} = dataclasses.field({})", arguments.join(", ")) }
}

/// The argument that gives a field its default.
fn default(model: &Model, shape: &Shape, value: &Value) -> String {
    match (shape, value) {
        (_, Value::Null) => "default=None".to_owned(),
        (_, Value::Bool(true)) => "default=True".to_owned(),
        (_, Value::Bool(false)) => "default=False".to_owned(),
        (Shape::Nullable(present), _) => default(model, present, value),
        (Shape::Named(list), Value::String(name)) if model.list(list).is_some_and(|list| !list.grows) => {
            format!("default={list}.{}", special_cases::python_constant(name))
        }
        (_, Value::Number(_) | Value::String(_)) => format!("default={value}"),
        (Shape::Array(_), Value::Array(elements)) if elements.is_empty() => "default=()".to_owned(),
        _ => {
            let json = Value::from(value.to_string());
            format!("default_factory=lambda: _result.read({}, {json})", annotation(model, shape))
        }
    }
}

fn annotation(model: &Model, shape: &Shape) -> String {
    match shape {
        Shape::Boolean => "bool".to_owned(),
        Shape::Integer => "int".to_owned(),
        Shape::Number => "float".to_owned(),
        Shape::Text => "str".to_owned(),
        Shape::Decimal => "Decimal".to_owned(),
        Shape::AnyJson => "_result.Json".to_owned(),
        Shape::Named(name) if model.list(name).is_some_and(|list| list.grows) => "str".to_owned(),
        Shape::Named(name) => name.clone(),
        Shape::Nullable(present) => format!("{} | None", annotation(model, present)),
        Shape::Array(element) => format!("tuple[{}, ...]", annotation(model, element)),
        Shape::Map { values, .. } => format!("Mapping[str, {}]", annotation(model, values)),
    }
}

fn docstring(text: &str) -> String {
    match prose::lines(&text.replace('\\', "\\\\").replace('"', "\\\"")).as_slice() {
        [] => String::new(),
        lines => format!("    \"\"\"{}\"\"\"\n", lines.join("\n    ")),
    }
}
