//! JSON for a reader who knows none.

use std::collections::BTreeMap;
use std::fmt::Display;

use counterfoil::audit::OptionsUsed;
use serde_json::Value;
use serde_json::value::RawValue;

/// Each level is parsed again, so what lies deeper stays as it is.
const MAX_DEPTH: usize = 8;

/// Such as `amount: 1250.5, order: (id: "A7")`. Text keeps its quotes, so that it cannot pass for another member.
pub fn of_json(json: &impl Display) -> String {
    let json = json.to_string();
    contents(&json, MAX_DEPTH).unwrap_or(json)
}

/// `None` unless it is an object or a list.
fn contents(json: &str, depth: usize) -> Option<String> {
    let depth = depth.checked_sub(1)?;
    let spell = |it: &RawValue| contents(it.get(), depth).map_or_else(|| it.get().to_owned(), |it| format!("({it})"));
    let parts: Vec<String> = match json.as_bytes().first()? {
        b'[' => serde_json::from_str::<Vec<&RawValue>>(json).ok()?.into_iter().map(spell).collect(),
        b'{' => {
            let members = serde_json::from_str::<BTreeMap<String, &RawValue>>(json).ok()?;
            members.into_iter().map(|(name, value)| format!("{}: {}", member_name(name), spell(value))).collect()
        }
        _ => return None,
    };
    Some(if parts.is_empty() { "none".to_owned() } else { parts.join(", ") })
}

fn member_name(name: String) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it));
    if is_plain { name } else { Value::String(name).to_string() }
}

/// The options in force, and the limits. They go by their names in the report, so that none can be forgotten.
pub fn of_rules(options: &OptionsUsed) -> Vec<(String, String)> {
    let Ok(Value::Object(mut members)) = serde_json::to_value(options) else { return Vec::new() };
    let limits = members.remove("limits").and_then(|limits| limits.as_object().cloned()).unwrap_or_default();
    let rule = |(name, value): (String, Value)| {
        let value = match value {
            Value::Null | Value::Bool(false) => return None,
            Value::Array(elements) if elements.is_empty() => return None,
            Value::Object(members) if members.is_empty() => return None,
            Value::Bool(true) => "yes".to_owned(),
            Value::String(text) => text,
            other => of_json(&other),
        };
        Some((label(&name), value))
    };
    members.into_iter().chain(limits).filter_map(rule).collect()
}

/// `acceptStarts` is `Accept starts`.
fn label(name: &str) -> String {
    let spell = |(at, letter): (usize, char)| match at {
        0 => letter.to_uppercase().to_string(),
        _ if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    };
    name.char_indices().map(spell).collect()
}
