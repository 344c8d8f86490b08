//! The phones' records and enums, as Rust from which uniffi makes Swift's and Kotlin's.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::model::{Member, Model, NameList, Record, Shape};
use crate::prose::{self, NOTICE};
use crate::special_cases;

/// `records.rs`.
pub fn records(model: &Model) -> String {
    // A new case of an enum would break an app's exhaustive switch, so a list that grows stays strings.
    let enums: Vec<&NameList> = model.lists.iter().filter(|list| !list.grows).collect();
    let names: Vec<&str> = enums.iter().map(|list| list.name.as_str()).collect();
    let mut file = format!("//! {NOTICE}\n\nuse std::collections::HashMap;\n\n");
    file += &format!("use counterfoil::{{{}}};\n\n", names.join(", "));
    file += &format!("use crate::options::{};\n", special_cases::ALSO_AN_OPTION);
    for list in enums {
        file += &format!("\n{}#[uniffi::remote(Enum)]\npub enum {} {{\n", comment(&list.doc, ""), list.name);
        for name in &list.names {
            file += &format!("{}    {},\n", comment(&name.doc, "    "), name.text.to_upper_camel_case());
        }
        file += "}\n";
    }
    for record in model.records.iter().filter(|record| record.name != special_cases::ALSO_AN_OPTION) {
        file += &declaration(model, record);
    }
    file
}

fn declaration(model: &Model, record: &Record) -> String {
    let name = &record.name;
    let mut text = format!("\n{}", comment(&record.doc, ""));
    text += "#[derive(serde::Deserialize, serde::Serialize, uniffi::Record)]\n";
    if name == special_cases::HOLDS_SIGNED_CONTENT {
        text += "#[uniffi::export(Display)]\n";
    }
    text += &format!("pub(crate) struct {name} {{\n");
    for member in &record.members {
        text += &field(model, member);
    }
    for (declared, doc) in special_cases::unprinted_on_phones(name) {
        text += &format!("{}    #[serde(skip)]\n    pub(crate) {declared},\n", comment(doc, "    "));
    }
    text + "}\n"
}

fn field(model: &Model, member: &Member) -> String {
    let mut serde = vec![format!("rename = {:?}", member.name)];
    if !member.is_always_printed {
        serde.push(format!("default, skip_serializing_if = {:?}", is_left_out(&member.shape)));
    }
    if matches!(member.shape, Shape::AnyJson) {
        serde.push("with = \"crate::convert::json_text\"".into());
    }
    let mut text = comment(&prose::about_json(&member.doc, false), "    ");
    text += &format!("    #[serde({})]\n", serde.join(", "));
    if matches!(member.shape, Shape::Nullable(_) | Shape::AnyJson | Shape::Array(_) | Shape::Map { .. }) {
        text += "    #[uniffi(default)]\n";
    }
    text + &format!("    pub(crate) {}: {},\n", member.name.to_snake_case(), rust_type(model, &member.shape))
}

/// The function that says whether a member has the value with which the core does not print it.
fn is_left_out(shape: &Shape) -> &'static str {
    match shape {
        Shape::Array(_) => "Vec::is_empty",
        Shape::Map { .. } => "HashMap::is_empty",
        Shape::Text => "String::is_empty",
        Shape::Boolean => "std::ops::Not::not",
        _ => "Option::is_none",
    }
}

fn rust_type(model: &Model, shape: &Shape) -> String {
    match shape {
        Shape::Boolean => "bool".into(),
        // Kotlin's unsigned integers are awkward, and out of Java's reach.
        Shape::Integer => "i64".into(),
        Shape::Number => "f64".into(),
        Shape::Text | Shape::Decimal => "String".into(),
        Shape::AnyJson => "Option<String>".into(),
        Shape::Named(name) if model.list(name).is_some_and(|list| list.grows) => "String".into(),
        Shape::Named(name) => name.clone(),
        Shape::Nullable(present) => format!("Option<{}>", rust_type(model, present)),
        Shape::Array(element) => format!("Vec<{}>", rust_type(model, element)),
        Shape::Map { values, .. } => format!("HashMap<String, {}>", rust_type(model, values)),
    }
}

fn comment(text: &str, indent: &str) -> String {
    prose::lines(text).iter().map(|line| format!("{indent}/// {line}\n")).collect()
}
