//! One set of files and keys, and the result that belongs to them. Other files get another session.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use counterfoil::plain_text::visible;
use counterfoil::{AuditReport, Code, ExportReview, Ledger, Reconciliation, Report, RowFilter, State};
use counterfoil_intake::Digests;
use counterfoil_presentation::write_json;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::evidence::Evidence;
use super::export_view::{self, Scope};
use super::given::Given;
use super::lists::Shown;
use super::reconciling::{self, Pairings};
use super::table::{Query, Table};
use super::{audit_view, keys, record_view, story_view};

/// `web/src/protocol.ts` has the answer to each.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question {
    Keys,
    Examine {
        shown: usize,
    },
    Review {
        scope: Scope,
        shown: usize,
    },
    /// The last result again, with more rows in its lists.
    Result {
        shown: usize,
        whole: bool,
    },
    Table {
        query: Query,
    },
    Story {
        position: usize,
        shown: usize,
    },
    Fields,
    Reconcile {
        pairings: Pairings,
        shown: usize,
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
            ("export", _, Some(review), _) => write_json(&mut bytes, review, true),
            ("discrepancies", .., Some(result)) => result.grid().write_csv(&mut bytes),
            ("audit", ..) => write_json(&mut bytes, self.ledger()?.audit(), true),
            ("state", ..) => return self.ledger()?.audit().state.as_ref().map(State::to_bytes).ok_or_else(no_result),
            ("rows", ..) => {
                let rows = self.ledger()?.select(&RowFilter::default()).map_err(|error| error.to_string())?;
                rows.grid().map_err(|error| error.to_string())?.write_csv(&mut bytes)
            }
            _ => return Err(no_result()),
        };
        written.map(|()| bytes).map_err(|error| error.to_string())
    }
}

impl PageSession {
    fn respond(&mut self, question: Question) -> Result<Value, String> {
        match question {
            Question::Keys => Ok(keys::view(&self.given)),
            Question::Examine { shown } => self.examine(Shown(shown)),
            Question::Review { scope, shown } => {
                self.review = None;
                self.review = Some(export_view::review(&self.given, &scope)?);
                self.view(Shown(shown), false)
            }
            Question::Result { shown, whole } => self.view(Shown(shown), whole),
            Question::Table { query } => {
                let ledger = self.ledger()?;
                Ok(self.table.get_or_init(|| Table::of(ledger)).answer(&query))
            }
            Question::Story { position, shown } => {
                Ok(story_view::story(&self.ledger()?.story_at(position).ok_or_else(no_result)?, Shown(shown)))
            }
            Question::Fields => {
                let rows = self.ledger()?.select(&RowFilter::default()).map_err(|error| error.to_string())?;
                rows.grid().map(|grid| json!(grid.columns)).map_err(|error| error.to_string())
            }
            Question::Reconcile { pairings, shown } => {
                self.reconciliation = None;
                let result = reconciling::reconcile(&self.given, self.ledger()?, &pairings)?;
                Ok(reconciling::view(self.reconciliation.insert(result), Shown(shown)))
            }
        }
    }

    fn examine(&mut self, shown: Shown) -> Result<Value, String> {
        let (evidence, options) = (Evidence::find(&self.given)?, self.given.audit_options()?);
        let verifier = self.given.verifier(Vec::new())?;
        let mut ledger =
            verifier.ledger_inputs(evidence.inputs(Digests::Wanted), &options).map_err(|error| error.to_string())?;
        ledger.set_skipped(evidence.skipped());
        let has = |code| ledger.audit().findings.iter().any(|finding| finding.code == code);
        if evidence.only_text_file().is_some() && has(Code::ScopeRequired) {
            return Ok(json!({ "kind": "needsScope" }));
        }
        // An export may be larger than any record, and is then not recognised.
        let may_be_export = evidence.only_text_file().is_some() && has(Code::LimitExceeded);
        if is_of_one_item(ledger.audit()) && !self.given.asks_for_audit() {
            let mut reports = Vec::new();
            self.given.verifier(options.policies)?.verify_inputs(evidence.inputs(Digests::NotWanted), |report| {
                reports.push(report);
                ControlFlow::Continue(())
            });
            self.record = <[_; 1]>::try_from(reports).ok().and_then(|[only]| only.ok());
        }
        self.ledger = Some(ledger);
        let mut view = self.view(shown, false)?;
        view["mayBeExport"] = may_be_export.into();
        Ok(view)
    }

    /// With `whole`, even one record gets its audit.
    fn view(&self, shown: Shown, whole: bool) -> Result<Value, String> {
        Ok(match (&self.review, &self.record) {
            (Some(review), _) => export_view::view(review, shown),
            (_, Some(report)) if !whole => record_view::view(report, self.ledger()?, shown),
            _ => audit_view::view(self.ledger()?, shown),
        })
    }

    fn ledger(&self) -> Result<&Ledger, String> {
        self.ledger.as_ref().ok_or_else(no_result)
    }
}

fn is_of_one_item(audit: &AuditReport) -> bool {
    let counts = audit.counts;
    let has_empty_input = audit.findings.iter().any(|finding| finding.code == Code::EmptyInput);
    counts.valid + counts.invalid + counts.unverifiable + audit.copies == 1 && !has_empty_input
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
