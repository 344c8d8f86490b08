//! The published JSON Schemas, in draft 7, which validators support most widely.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use crate::prose::{self, NOTICE};

/// The schema of what a `T` prints.
pub fn of<T: JsonSchema>() -> String {
    let settings = SchemaSettings::draft07().for_serialize().with_transform(RecursiveTransform(without_rust));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("$comment".to_owned(), NOTICE.into());
    format!("{:#}\n", schema.as_value())
}

fn without_rust(schema: &mut Schema) {
    // Strict validators refuse keywords and formats, such as `uint64`, that they do not know.
    schema.remove("format");
    schema.remove("x-grows");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = prose::summary(description).replace("`None`", "No value");
    }
}
