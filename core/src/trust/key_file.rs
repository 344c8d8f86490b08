//! The JSON forms in which keys come.

use super::{Keys, trust_file};
use crate::json::{Document, Value};

/// Reads a trust file, a key list, a key answer (under `id`, if one is given) or a map of id to PEM.
pub(super) fn parse(id: Option<&str>, text: &str) -> Result<Keys, String> {
    let document = Document::parse_rounding(text, 32).map_err(|fault| fault.into_error().to_string())?;
    let file = document.root();
    if trust_file::is_one(file) {
        return trust_file::parse(file);
    }
    let mut keys = Keys::default();
    if let Some(list) = file.get("keys").filter(|list| list.elements().any(Value::is_object)) {
        list.elements().try_for_each(|answer| add_answer(&mut keys, None, answer))?;
    } else if file.get("keyId").is_some() {
        add_answer(&mut keys, id, file)?;
    } else {
        for (name, pems) in file.members() {
            let listed = pems.elements().chain(Some(pems).filter(|pems| !pems.is_array()));
            for pem in listed {
                let pem =
                    pem.as_str().ok_or("expected a trust file, a key answer, a key list or a map of id to PEM")?;
                keys.add(Some(&name.text()), pem.as_bytes()).map_err(|error| error.to_string())?;
            }
        }
    }
    Ok(keys)
}

/// Adds the answer of `GET /keys/{keyId}`.
fn add_answer(keys: &mut Keys, id: Option<&str>, answer: Value<'_>) -> Result<(), String> {
    let (Some(own_id), Some(pem)) = (answer.text("keyId"), answer.text("pem")) else {
        return Err("a key answer needs `keyId` and `pem`".into());
    };
    if trust_file::states_rules(answer) {
        return Err("a key answer carries no rules. Put windows and compromise in a trust file".into());
    }
    keys.add_pem(Some(id.unwrap_or(&own_id)), &pem)
}
