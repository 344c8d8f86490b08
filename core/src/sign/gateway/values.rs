//! Evidence as JSON values, while it is put together.

use serde_json::Value;

use crate::error::Error;
use crate::sign::body::read;

pub(super) fn parsed(json: &str) -> Result<Value, Error> {
    json.parse().map_err(|fault| Error::InvalidOption(format!("a fixture cannot hold this JSON: {fault}")))
}

pub(super) fn hash(value: &Value) -> Result<String, Error> {
    read(value.to_string(), |value| Ok(value.hash().to_string()))
}

pub(super) fn merged(base: &Value, more: Value) -> Value {
    let mut merged = base.clone();
    if let (Some(members), Value::Object(more)) = (merged.as_object_mut(), more) {
        members.extend(more);
    }
    merged
}
