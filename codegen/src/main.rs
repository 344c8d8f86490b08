//! `scripts/cargo-codegen run` rewrites every file that is generated from the core's types.
//! `scripts/cargo-codegen test` fails when one of them is stale.

mod javascript;
mod json_schema;
mod model;
mod options;
mod phones;
mod prose;
mod python;
mod special_cases;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use counterfoil::binding::{RowsAnswer, SampleAnswer, ShowAnswer, TotalsAnswer};
use counterfoil::ledger::{ControlsReport, Sample, TimelineEntry, Total, TransactionRow, TransactionStory};
use counterfoil::results::{EvidenceAnchor, GovernanceAnchor};
use counterfoil::{
    AuditReport, ExportReport, Fault, Heads, IntentStatus, Reconciliation, ReleaseVerification, Report, TimestampReport,
};

use crate::model::{Model, Result};

/// What the bindings' calls return. Every type and list of names inside these is found from them.
fn results() -> Result<Model> {
    let mut generator = model::generator();
    generator.subschema_for::<Report>();
    generator.subschema_for::<AuditReport>();
    generator.subschema_for::<ExportReport>();
    generator.subschema_for::<TimestampReport>();
    generator.subschema_for::<IntentStatus>();
    generator.subschema_for::<EvidenceAnchor>();
    generator.subschema_for::<GovernanceAnchor>();
    generator.subschema_for::<RowsAnswer>();
    generator.subschema_for::<TotalsAnswer>();
    generator.subschema_for::<ShowAnswer>();
    generator.subschema_for::<Reconciliation>();
    generator.subschema_for::<ControlsReport>();
    generator.subschema_for::<SampleAnswer<'_>>();
    let mut model = Model::read(generator.definitions())?;
    special_cases::apply(&mut model);
    model.records = model::parts_first(model.records)?;
    Ok(model)
}

/// What Swift's and Kotlin's calls return.
fn phone_results() -> Result<Model> {
    let mut generator = model::generator();
    generator.subschema_for::<Report>();
    generator.subschema_for::<AuditReport>();
    generator.subschema_for::<ExportReport>();
    generator.subschema_for::<ReleaseVerification>();
    generator.subschema_for::<IntentStatus>();
    generator.subschema_for::<EvidenceAnchor>();
    generator.subschema_for::<GovernanceAnchor>();
    generator.subschema_for::<TransactionRow<Fault>>();
    generator.subschema_for::<TimelineEntry>();
    Model::read(generator.definitions())
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Each generated file's path and content.
fn files() -> Result<Vec<(&'static str, String)>> {
    let model = results()?;
    let python_methods = fs::read_to_string(in_checkout("bindings-python/python/counterfoil/_methods.py"))?;
    let typescript_methods = fs::read_to_string(in_checkout("bindings-node/types/methods.d.ts"))?;
    Ok(vec![
        ("bindings-python/python/counterfoil/_names.py", python::names(&model, &python_methods)),
        ("bindings-python/python/counterfoil/_types.py", python::types(&model, &python_methods)),
        ("bindings-python/python/counterfoil/_options.pyi", options::python()),
        ("bindings-node/types/options.d.ts", options::typescript()),
        ("bindings-node/types/names.d.ts", typescript::names(&model)),
        ("bindings-node/types/reports.d.ts", typescript::reports(&model, &typescript_methods)),
        ("bindings-node/lib/names.js", javascript::names(&model)),
        ("bindings-swift/src/records.rs", phones::records(&phone_results()?)),
        ("schemas/report.schema.json", json_schema::of::<Report>()),
        ("schemas/audit.schema.json", json_schema::of::<AuditReport>()),
        ("schemas/export.schema.json", json_schema::of::<ExportReport>()),
        ("schemas/timestamp.schema.json", json_schema::of::<TimestampReport>()),
        ("schemas/heads.schema.json", json_schema::of::<Heads>()),
        ("schemas/transaction.schema.json", json_schema::of::<TransactionRow>()),
        ("schemas/total.schema.json", json_schema::of::<Total>()),
        ("schemas/story.schema.json", json_schema::of::<TransactionStory>()),
        ("schemas/controls.schema.json", json_schema::of::<ControlsReport>()),
        ("schemas/reconciliation.schema.json", json_schema::of::<Reconciliation>()),
        ("schemas/sample.schema.json", json_schema::of::<Sample<'_>>()),
    ])
}

fn main() -> Result<()> {
    for (path, content) in files()? {
        fs::write(in_checkout(path), content)?;
    }
    Ok(())
}

#[test]
fn no_generated_file_is_stale() -> Result<()> {
    for (path, content) in files()? {
        let saved = fs::read_to_string(in_checkout(path))?;
        assert!(saved.lines().eq(content.lines()), "{path} is stale. {}", prose::NOTICE);
    }
    Ok(())
}
