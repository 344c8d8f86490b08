//! Writes signed input for the benchmarks, and its `key.pem`, into a folder.
//!
//!     bench_data export BYTES DIR    export.json of about that size; prints its application and orchestration ids
//!     bench_data audit COUNT DIR     evidence/*.jsonl, with that many items that pass an audit, and their policies/
//!     bench_data history COUNT DIR   history/, which holds at least that many transactions, and the 100 days that follow
//!                                    it in days/NNN/evidence/

#[path = "support/history_folder.rs"]
mod history_folder;
mod support;
#[path = "support/traffic.rs"]
mod traffic;

use std::fs::{self, File};
use std::path::Path;

use counterfoil::sign::Recorder;
use counterfoil::{AuditOptions, Collection, History, Input, Keys, Options, Verifier};
use history_folder::HistoryFolder;
use serde_json::{Value, json};
use support::{Invented, Outcome, fresh_key};
use traffic::Traffic;

const USAGE: &str = "usage: bench_data export BYTES DIR | bench_data audit COUNT DIR | bench_data history COUNT DIR";
const ITEMS_PER_DAY: usize = 10_000;
const DAYS: usize = 100;
const MAX_FILLER_PER_PERIOD: usize = 500_000;
const AUDITED_AT: &str = "2026-01-01";
/// About what recording adds to an event and its source: the revision three times, two hashes, and member names.
const OVERHEAD_BYTES: usize = 241;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, size, folder] = arguments.as_slice() else { return Err(USAGE.into()) };
    let write = match kind.as_str() {
        "export" => write_export,
        "audit" => write_evidence,
        "history" => write_history,
        _ => return Err(USAGE.into()),
    };
    let (size, folder) = (size.parse().map_err(|_| USAGE)?, Path::new(folder));
    fs::create_dir_all(folder)?;
    write(size, folder)
}

fn write_evidence(count: usize, folder: &Path) -> Outcome {
    Traffic::start(folder)?.write_period(count, folder).map(drop)
}

/// Most of the history is filler, since signing it would take hours. Its newest periods are real days.
fn write_history(transactions: usize, folder: &Path) -> Outcome {
    let mut traffic = Traffic::start(folder)?;
    let verifier = Verifier::new(Keys::parse(fs::read(folder.join("key.pem"))?)?, Options::default())?;
    let mut history = History::open(HistoryFolder::create(folder.join("history"))?)?;
    let items_per_day = ITEMS_PER_DAY.min(transactions);
    for day in 0..=History::UNDOABLE_PERIODS {
        let files = traffic.write_period(items_per_day, folder)?.into_iter().map(File::open);
        let mut options = AuditOptions::default();
        (options.state, options.save_state) = (Some(history.state()), true);
        let inputs = files.map(|file| file.map(|file| Input::new("", file))).collect::<Result<Vec<_>, _>>()?;
        let report = verifier.audit_inputs(inputs, &options)?;
        report.require_valid()?;
        history.add(&report, AUDITED_AT)?;
        for filled in (0..transactions).step_by(MAX_FILLER_PER_PERIOD).filter(|_| day == 0) {
            history.add_filler(MAX_FILLER_PER_PERIOD.min(transactions - filled), &report, AUDITED_AT)?;
        }
    }
    (0..DAYS).try_for_each(|day| traffic.write_period(items_per_day, &folder.join(format!("days/{day:03}"))).map(drop))
}

/// Requests in each of which a model answers and calls a tool, until the export is `bytes` long.
fn write_export(bytes: usize, folder: &Path) -> Outcome {
    let (key, mut invented) = (fresh_key()?, Invented::new()?);
    fs::write(folder.join("key.pem"), key.public_key_pem())?;
    let [application, orchestration, role, context] = std::array::from_fn(|_| invented.id());
    let mut recorder = Recorder::new(&application, &orchestration, r#"{"synthetic": true}"#)?;
    recorder.insert(Collection::Roles, json!({"id": role, "name": "support"}).to_string())?;
    recorder.insert(Collection::Contexts, json!({"id": context, "record_version_ids": []}).to_string())?;
    let mut written = 0;
    while written < bytes.max(1) {
        let [request, invocation, artifact] = std::array::from_fn(|_| invented.id());
        let order = invented.random.u32(1000..100_000);
        let text =
            format!("The customer wrote: \"order {order} arrived late\".\n").repeat(invented.random.usize(4..40));
        let response = json!({"id": artifact, "kind": "provider_response", "content": text}).to_string();
        written += response.len();
        recorder.insert(Collection::Artifacts, response)?;
        let intent = json!({
            "role_id": role, "context_id": context, "invocation_id": invocation, "tool": {"name": "orders.lookup"},
            "arguments": {"order": order}, "authority_decision": "allowed", "principal": "support-console",
        });
        let outcome = json!({
            "role_id": role, "context_id": context, "invocation_id": invocation, "outcome": "observed",
            "observation": "full", "response": {"order": order, "total": f64::from(order) / 8.0, "currency": "EUR"},
        });
        for (kind, actor, payload) in [
            ("request.started", "operator", json!({})),
            ("model.responded", "model", json!({"role_id": role, "context_id": context, "artifact_id": artifact})),
            ("tool.intent", "tool", intent),
            ("tool.outcome", "tool", outcome),
            ("request.completed", "operator", json!({})),
        ] {
            let event = json!({
                "type": kind, "actor": actor, "occurred_at": invented.time(), "payload": payload,
                "operator_identity": "support-console", "operator_request_id": request,
            });
            let event = event.to_string();
            recorder.append(&event)?;
            written += event.len() + Value::String(event).to_string().len() + OVERHEAD_BYTES;
        }
    }
    fs::write(folder.join("export.json"), recorder.seal(&key, &invented.time(), None)?)?;
    println!("{application} {orchestration}");
    Ok(())
}
