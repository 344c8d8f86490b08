//! TypeScript's declarations. A record `X` is a class when `methods.d.ts` declares `XMethods`.

use crate::model::{Member, Model, Record, Shape};
use crate::prose::{self, NOTICE};
use crate::special_cases;

/// `names.d.ts`.
pub fn names(model: &Model) -> String {
    let mut file = format!("// {NOTICE}\n\n");
    file += &comment("Each name under its own capitals: `Code.HASH_MISMATCH` is `\"hash_mismatch\"`.", "");
    file += "type Named<Name extends string> = { readonly [N in Name as Uppercase<N>]: N };\n";
    for list in &model.lists {
        let choices = list.names.iter().map(|name| format!("{}  | {:?}", comment(&name.doc, "  "), name.text));
        let (name, union) = (&list.name, choices.collect::<Vec<_>>().join("\n"));
        file += &format!("\n// prettier-ignore\n{}export type {name} =\n{union};\n", comment(&list.doc, ""));
        file += &format!("export const {name}: Named<{name}>;\n");
    }
    file + "\n// Keeps `Named` private.\nexport {};\n"
}

/// `reports.d.ts`.
pub fn reports(model: &Model, methods: &str) -> String {
    let mut file = format!("// {NOTICE}\n\nimport type * as methods from \"./methods.js\";\n");
    file += "import type * as names from \"./names.js\";\n\n";
    file += "export type { Json, LimitsInForce } from \"./methods.js\";\n";
    for record in &model.records {
        file += &format!("\n{}{}", comment(&record.doc, ""), declaration(model, record, methods));
    }
    file
}

fn declaration(model: &Model, record: &Record, methods: &str) -> String {
    let name = record.name.as_str();
    let (opening, modifier) = if methods.contains(&format!("class {name}Methods ")) {
        (format!("class {name} extends methods.{name}Methods {{\n  private constructor();"), "readonly ")
    } else if name == special_cases::CONSTRUCTED_IN_TYPESCRIPT {
        (format!("interface {name}Members {{"), "readonly ")
    } else if let Some(base) = record.base {
        (format!("interface {name} extends {base} {{"), "")
    } else {
        (format!("interface {name} {{"), "")
    };
    let mut declaration = format!("export {opening}\n");
    for member in model.own_members(record) {
        declaration += &comment(&prose::about_json(&member.doc, member.is_always_printed), "  ");
        declaration += &format!("  {modifier}{};\n", property(model, record, member));
    }
    declaration + "}\n"
}

fn property(model: &Model, record: &Record, member: &Member) -> String {
    let name = &member.name;
    match &member.shape {
        shape if record.name == special_cases::ALSO_AN_OPTION => {
            format!("{name}?: {} | undefined", annotation(model, shape))
        }
        shape if member.is_always_printed => format!("{name}: {}", annotation(model, shape)),
        Shape::Nullable(present) => format!("{name}?: {}", annotation(model, present)),
        shape => format!("{name}?: {}", annotation(model, shape)),
    }
}

fn annotation(model: &Model, shape: &Shape) -> String {
    let of = |inner: &Shape| annotation(model, inner);
    match shape {
        Shape::Boolean => "boolean".to_owned(),
        Shape::Integer | Shape::Number => "number".to_owned(),
        Shape::Text | Shape::Decimal => "string".to_owned(),
        Shape::AnyJson => "methods.Json".to_owned(),
        Shape::Named(name) if model.list(name).is_some() => format!("names.{name}"),
        Shape::Named(name) if name == special_cases::ALSO_AN_OPTION => format!("methods.{name}InForce"),
        Shape::Named(name) if name == special_cases::CONSTRUCTED_IN_TYPESCRIPT => format!("{name}Members"),
        Shape::Named(name) => name.clone(),
        Shape::Nullable(present) => format!("{} | null", of(present)),
        Shape::Array(element) if matches!(**element, Shape::Nullable(_)) => format!("({})[]", of(element)),
        Shape::Array(element) => format!("{}[]", of(element)),
        Shape::Map { keys: Some(keys), values } => format!("Partial<Record<names.{keys}, {}>>", of(values)),
        Shape::Map { keys: None, values } => format!("Record<string, {}>", of(values)),
    }
}

/// A documentation comment.
pub fn comment(text: &str, indent: &str) -> String {
    match prose::lines(&text.replace("*/", "*\\/")).as_slice() {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        lines => format!("{indent}/**\n{indent} * {}\n{indent} */\n", lines.join(&format!("\n{indent} * "))),
    }
}
