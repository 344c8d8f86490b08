//! One set of files and keys, and the result that belongs to them. Other files get another session.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use counterfoil::export::ExportReview;
use counterfoil::ledger::Grid;
use counterfoil::plain_text::visible;
use counterfoil::{AuditReport, Code, Ledger, Reconciliation, Report, RowFilter, State};
use counterfoil_intake::Digests;
use counterfoil_presentation::write_json;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::evidence::Evidence;
use super::export_view::{self, Scope};
use super::given::Given;
use super::reconciling::{self, Pairings};
use super::table::{Query, Table};
use super::{audit_view, keys, record_view, story_view};

/// `web/src/views.ts` has the answer to each.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question {
    Keys,
    Examine,
    /// The audit behind one record's verdict.
    Audit,
    Review {
        scope: Scope,
    },
    Table {
        query: Query,
    },
    StoryAt {
        position: usize,
    },
    /// By the fault's id, since the page never sees the hidden characters of a transaction's.
    StoryOf {
        fault: String,
    },
    Fields,
    Reconcile {
        pairings: Pairings,
    },
}

#[wasm_bindgen]
pub struct PageSession {
    given: Given,
    ledger: Option<Ledger>,
    /// The report of `verify`, when the evidence is one record.
    record: Option<Report>,
    review: Option<ExportReview>,
    reconciliation: Option<Reconciliation>,
    table: OnceCell<Table>,
}

#[wasm_bindgen]
impl PageSession {
    #[wasm_bindgen(constructor)]
    pub fn new(given: &str) -> Result<Self, String> {
        let given = serde_json::from_str(given).map_err(|error| error.to_string())?;
        Ok(Self { given, ledger: None, record: None, review: None, reconciliation: None, table: OnceCell::new() })
    }

    /// JSON in which no text has a hidden character. A reader's mistake is thrown as a string.
    pub fn answer(&mut self, question: &str) -> Result<String, String> {
        let question = serde_json::from_str(question).map_err(|error| error.to_string())?;
        let mut answer = self.respond(question).map_err(|problem| visible(&problem))?;
        make_visible(&mut answer);
        Ok(answer.to_string())
    }

    /// The bytes that the command would print or save.
    pub fn save(&self, what: &str) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let written = match (what, &self.record, &self.review, &self.reconciliation) {
            ("record", Some(report), ..) => write_json(&mut bytes, report, false),
            ("review", _, Some(review), _) => write_json(&mut bytes, review, true),
            ("discrepancies", .., Some(result)) => result.grid().write_csv(&mut bytes),
            ("audit", ..) => write_json(&mut bytes, self.ledger()?.audit(), true),
            ("state", ..) => return self.ledger()?.audit().state.as_ref().map(State::to_bytes).ok_or_else(no_result),
            ("rows", ..) => self.with_grid(|grid| grid.write_csv(&mut bytes))?,
            _ => return Err(no_result()),
        };
        written.map(|()| bytes).map_err(|error| error.to_string())
    }
}

impl PageSession {
    fn respond(&mut self, question: Question) -> Result<Value, String> {
        Ok(match question {
            Question::Keys => keys::view(&self.given),
            Question::Examine => self.examine()?,
            Question::Audit => audit_view::view(self.ledger()?)?,
            Question::Review { scope } => {
                self.review = None;
                export_view::view(self.review.insert(export_view::review(&self.given, &scope)?), &scope)
            }
            Question::Table { query } => self.table()?.answer(&query),
            Question::StoryAt { position } => self.story_at(position)?,
            Question::StoryOf { fault } => self.story_of(&fault)?,
            Question::Fields => self.with_grid(|grid| json!(grid.columns))?,
            Question::Reconcile { pairings } => {
                self.reconciliation = None;
                let result = reconciling::reconcile(&self.given, self.ledger()?, &pairings)?;
                reconciling::view(self.reconciliation.insert(result))
            }
        })
    }

    /// Audits the evidence, and then answers as suits what it turned out to be: an export, one record or a set.
    fn examine(&mut self) -> Result<Value, String> {
        let (evidence, options) = (Evidence::find(&self.given)?, self.given.audit_options()?);
        let verifier = keys::verifier(&self.given, self.given.options(None))?;
        let ledger = verifier.ledger_inputs(evidence.inputs(Digests::Wanted), &options);
        let ledger = self.ledger.insert(ledger.map_err(|error| error.to_string())?);
        ledger.set_skipped(evidence.skipped());
        let audit = ledger.audit();
        let is_lone_file_with = |code| evidence.only_text_file().is_some() && is_of_one_item(audit) && has(audit, code);
        if is_lone_file_with(Code::ScopeRequired) {
            return Ok(json!({ "kind": "needsScope" }));
        }
        if is_of_one_item(audit) && !self.given.asks_for_audit() {
            let mut reports = Vec::new();
            keys::verifier(&self.given, self.given.options(Some(&options)))?.verify_inputs(
                evidence.inputs(Digests::NotWanted),
                |reading| {
                    reports.extend(reading.into_report());
                    ControlFlow::Continue(())
                },
            );
            self.record = <[_; 1]>::try_from(reports).ok().map(|[only]| only);
        }
        let mut view = match &self.record {
            Some(report) => record_view::view(report, ledger),
            None => audit_view::view(ledger)?,
        };
        // An export may be larger than any record, and is then not recognised.
        view["mayBeExport"] = is_lone_file_with(Code::LimitExceeded).into();
        Ok(view)
    }

    fn story_at(&self, position: usize) -> Result<Value, String> {
        self.ledger()?.story_at(position).as_ref().map(story_view::story).ok_or_else(no_result)
    }

    fn story_of(&self, fault_id: &str) -> Result<Value, String> {
        let audit = self.ledger()?.audit();
        let fault = audit.faults.iter().chain(&audit.cleared).find(|fault| fault.id == fault_id);
        let transaction = fault.and_then(|fault| fault.business_transaction_id.as_deref()).ok_or_else(no_result)?;
        self.story_at(self.table()?.position_of(transaction).ok_or("this evidence has no row for that transaction")?)
    }

    fn table(&self) -> Result<&Table, String> {
        let ledger = self.ledger()?;
        Ok(self.table.get_or_init(|| Table::of(ledger)))
    }

    fn with_grid<T>(&self, work: impl FnOnce(Grid<'_>) -> T) -> Result<T, String> {
        let rows = self.ledger()?.select(&RowFilter::default()).map_err(|error| error.to_string())?;
        rows.grid().map(work).map_err(|error| error.to_string())
    }

    fn ledger(&self) -> Result<&Ledger, String> {
        self.ledger.as_ref().ok_or_else(no_result)
    }
}

fn has(audit: &AuditReport, code: Code) -> bool {
    audit.findings.iter().any(|finding| finding.code == code)
}

fn is_of_one_item(audit: &AuditReport) -> bool {
    let counts = audit.counts;
    counts.valid + counts.invalid + counts.unverifiable + audit.copies == 1 && !has(audit, Code::EmptyInput)
}

fn no_result() -> String {
    "there is no such result".to_owned()
}

fn make_visible(value: &mut Value) {
    match value {
        Value::String(text) => *text = visible(text),
        Value::Array(elements) => elements.iter_mut().for_each(make_visible),
        Value::Object(members) => members.values_mut().for_each(make_visible),
        _ => {}
    }
}
