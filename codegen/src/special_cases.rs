//! Where a binding's public form does not follow from the core's type. A new type needs no line here.

use serde_json::Value;

use crate::model::{Model, Shape};

/// Gives the model what programs rely on and a schema does not say.
pub fn apply(model: &mut Model) {
    for record in &mut model.records {
        if record.name == "AuditFinding" {
            record.base = Some("Finding");
        }
        for member in &mut record.members {
            match (record.name.as_str(), member.name.as_str(), &mut member.shape) {
                ("IntentStatus", "state", _) => member.default = Some(Value::from("PREPARED")),
                ("AuditReport", "countsByKind", Shape::Map { keys, .. }) => *keys = Some("Kind"),
                ("Total", "sums", Shape::Map { values, .. }) => **values = Shape::Decimal,
                _ => {}
            }
        }
    }
}

/// A name's constant in Python.
pub fn python_constant(name: &str) -> String {
    if name == "dilithium3" { "ML_DSA_65".to_owned() } else { name.to_uppercase() }
}

/// What a record's class of methods is given, if that is generic.
pub fn python_type_argument(record: &str) -> &'static str {
    if record == "Rows" { "[TransactionRow]" } else { "" }
}

/// The members of a phone's record that its JSON lacks: each one's declaration and comment.
pub fn unprinted_on_phones(record: &str) -> &'static [(&'static str, &'static str)] {
    const FAILURE: (&str, &str) = ("failure: Option<String>", "The message that `requireValid` throws, if it does.");
    match record {
        HOLDS_SIGNED_CONTENT => &[
            ("signed_content: Option<String>", "What was signed, as canonical JSON, on a valid report."),
            ("signed_root: String", "The pointer from a wrapper to the artifact. Empty for a bare one."),
            FAILURE,
        ],
        "AuditReport" | "ExportReport" => &[FAILURE],
        _ => &[],
    }
}

/// In Python it is therefore a native class, and on phones it is printed without that content.
pub const HOLDS_SIGNED_CONTENT: &str = "Report";

/// Callers also pass it as options, so each member may be left out in TypeScript and on phones.
pub const ALSO_AN_OPTION: &str = "Limits";

/// `index.d.ts` declares this class, which has a public constructor, so only its members are generated.
pub const CONSTRUCTED_IN_TYPESCRIPT: &str = "IntentStatus";
