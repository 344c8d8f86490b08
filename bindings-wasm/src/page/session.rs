//! One set of files and keys, and the result that belongs to them. Other files get another session.

use std::ops::ControlFlow;

use counterfoil::export::ExportReview;
use counterfoil::{AuditOptions, AuditReport, Code, Ledger, Report, State};
use counterfoil_intake::Digests;
use counterfoil_presentation::reconciliation::Reconciled;
use counterfoil_presentation::{basis, workbook, write_json};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::controls::{self, Tested};
use super::evidence::Evidence;
use super::export_view::{self, Scope};
use super::given::Given;
use super::search::Period;
use super::table::{Query, Table};
use super::{audit_view, keys, page_wording, reconciling, record_view, story_view};

/// `web/src/views.ts` has the answer to each.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question {
    Keys,
    Examine,
    /// The audit behind one record's verdict.
    Audit,
    /// Tells whether two sessions read the same bytes.
    InputsDigest,
    Review {
        file: String,
        scope: Scope,
    },
    Table {
        query: Query,
    },
    Story {
        position: usize,
    },
    Fields,
    Controls {
        period: Period,
    },
    Headings {
        encoding: String,
    },
    Reconcile {
        form: reconciling::Form,
    },
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "camelCase")]
enum Saveable {
    Record,
    Audit,
    Review,
    State,
    Acceptances,
    Rows { query: Query },
    Totals { query: Query },
    Controls,
    Workpaper,
    WorkpaperWorkbook,
    Reconciliation,
    ReconciliationPage,
    Discrepancies,
}

#[wasm_bindgen]
pub struct PageSession {
    given: Given,
    ledger: Option<Ledger>,
    /// The file of those that the audit applied.
    acceptances: Option<String>,
    /// The report of `verify`, when the evidence is one record.
    record: Option<Report>,
    review: Option<ExportReview>,
    tested: Option<Tested>,
    reconciled: Option<Reconciled>,
    table: Table,
}

#[wasm_bindgen]
impl PageSession {
    #[wasm_bindgen(constructor)]
    pub fn new(given: &str) -> Result<Self, String> {
        Ok(Self {
            given: serde_json::from_str(given).map_err(|error| error.to_string())?,
            ledger: None,
            acceptances: None,
            record: None,
            review: None,
            tested: None,
            reconciled: None,
            table: Table::default(),
        })
    }

    /// JSON in which no text has a hidden character. A reader's mistake is thrown as a string.
    pub fn answer(&mut self, question: &str) -> Result<String, String> {
        let question = serde_json::from_str(question).map_err(|error| error.to_string())?;
        let mut answer = self.respond(question).map_err(|problem| page_wording::of_message(&problem))?;
        page_wording::apply_to(&mut answer);
        Ok(answer.to_string())
    }

    /// The bytes that the command would print or save.
    pub fn save(&self, what: &str) -> Result<Vec<u8>, String> {
        let what = serde_json::from_str(what).map_err(|error| error.to_string())?;
        self.file(what).map_err(|problem| page_wording::of_message(&problem))
    }
}

impl PageSession {
    fn respond(&mut self, question: Question) -> Result<Value, String> {
        Ok(match question {
            Question::Keys => keys::view(&self.given),
            Question::Examine => self.examine()?,
            Question::Audit => audit_view::view(made(&self.ledger)?),
            Question::InputsDigest => self.inputs_digest()?.into(),
            Question::Review { file, scope } => {
                self.review = None;
                if self.given.asks_for_audit() {
                    return Err(NOT_FOR_EXPORTS.to_owned());
                }
                export_view::view(self.review.insert(export_view::review(&self.given, &file, &scope)?), &scope)
            }
            Question::Table { query } => self.table.answer(made(&self.ledger)?, query)?,
            Question::Story { position } => story_view::story(made(&made(&self.ledger)?.story_at(position))?),
            Question::Fields => json!(self.table.fields(made(&self.ledger)?)),
            Question::Controls { period } => {
                self.tested = None;
                self.tested.insert(Tested::new(&self.given, made(&self.ledger)?, &period)?).view()
            }
            Question::Headings { encoding } => reconciling::headings(&self.given, &encoding)?.into(),
            Question::Reconcile { form } => {
                self.reconciled = None;
                let result = reconciling::reconcile(&self.given, made(&self.ledger)?, &form)?;
                reconciling::view(self.reconciled.insert(result))
            }
        })
    }

    fn file(&self, what: Saveable) -> Result<Vec<u8>, String> {
        let (ledger, mut bytes) = (made(&self.ledger)?, Vec::new());
        let out = &mut bytes;
        let written = match what {
            Saveable::Record => write_json(out, made(&self.record)?, false),
            Saveable::Audit => write_json(out, ledger.audit(), true),
            Saveable::Review => write_json(out, made(&self.review)?, true),
            Saveable::State => {
                let state = ledger.audit().state.as_ref().map(State::to_bytes);
                return state.ok_or_else(|| "no item is valid, so there is no state to keep".to_owned());
            }
            Saveable::Acceptances => return Ok(made(&self.acceptances)?.clone().into()),
            Saveable::Rows { query } => {
                self.table.rows(ledger, &query.choice)?.grid().map_err(|error| error.to_string())?.write_csv(out)
            }
            Saveable::Totals { query } => {
                let rows = self.table.rows(ledger, &query.choice)?;
                self.table.totals(ledger, &rows, &query.choice)?.grid().write_csv(out)
            }
            Saveable::Controls => write_json(out, &made(&self.tested)?.report, true),
            Saveable::Workpaper => made(&self.tested)?.workpaper(ledger).write_page(out),
            Saveable::WorkpaperWorkbook => {
                let workpaper = made(&self.tested)?.workpaper(ledger);
                return workbook::build(workpaper.sheets(), workpaper.basis()).map_err(|error| error.to_string());
            }
            Saveable::Reconciliation => write_json(out, &made(&self.reconciled)?.result, true),
            Saveable::ReconciliationPage => made(&self.reconciled)?.write_page(out),
            Saveable::Discrepancies => made(&self.reconciled)?.result.grid().write_csv(out),
        };
        written.map(|()| bytes).map_err(|error| error.to_string())
    }

    /// Audits the evidence, and then answers as suits what it turned out to be: an export, one record, a set, or none.
    fn examine(&mut self) -> Result<Value, String> {
        let given = &self.given;
        let (evidence, options) = (Evidence::find(given)?, given.audit_options()?);
        given.controls.as_ref().map(controls::read).transpose()?;
        reconciling::require_statements(given)?;
        self.acceptances = Some(options.accepted.to_file().map_err(|error| error.to_string())?);
        let verifier = keys::verifier(given, given.options(None)?)?;
        let ledger = verifier.ledger_inputs(evidence.inputs(Digests::Wanted), &options);
        let ledger = self.ledger.insert(ledger.map_err(|error| error.to_string())?);
        ledger.set_skipped(evidence.skipped());
        let audit = ledger.audit();
        if let Some(reasons) = evidence.reasons_for_none(audit) {
            return Ok(record_view::not_evidence(reasons));
        }
        if let Some(file) = file_of_lone(audit, Code::ScopeRequired) {
            return Ok(json!({ "kind": "needsScope", "file": file }));
        }
        if item_count(audit) == 1 && !has_empty_input(audit) && !given.asks_for_audit() {
            self.record = verify_alone(given, &evidence, &options)?;
        }
        let mut view = match &self.record {
            Some(report) => record_view::view(report, ledger),
            None => audit_view::view(ledger),
        };
        // An export may be larger than any record, and is then not recognised.
        let is_too_large = audit.findings.iter().any(|finding| finding.message.contains("larger than"));
        view["possibleExport"] = json!(file_of_lone(audit, Code::LimitExceeded).filter(|_| is_too_large));
        Ok(view)
    }

    fn inputs_digest(&self) -> Result<String, String> {
        let audit = made(&self.ledger)?.audit();
        let keys = (&audit.keys, &audit.approver_keys, &audit.options.witnesses, &audit.options.timestamp_roots);
        let read = json!([audit.inputs, keys, audit.policies, audit.previous_state_sha256, self.acceptances]);
        Ok(basis::sha256(read.to_string().as_bytes()))
    }
}

const NOT_FOR_EXPORTS: &str = "an export is reviewed and not audited, so controls, statements, a state, acceptances and \
    an audit's rules would not be applied to it. Remove them first";

fn verify_alone(given: &Given, evidence: &Evidence<'_>, audit: &AuditOptions) -> Result<Option<Report>, String> {
    let mut reports = Vec::new();
    keys::verifier(given, given.options(Some(audit))?)?.verify_inputs(evidence.inputs(Digests::NotWanted), |reading| {
        reports.extend(reading.into_report());
        ControlFlow::Continue(())
    });
    Ok(<[_; 1]>::try_from(reports).ok().map(|[only]| only))
}

/// Where the only item is, if it has a finding with this code.
fn file_of_lone(audit: &AuditReport, code: Code) -> Option<&str> {
    let finding = audit.findings.iter().find(|finding| finding.code == code).filter(|_| item_count(audit) == 1)?;
    Some(&finding.sources.first()?.file)
}

fn item_count(audit: &AuditReport) -> u64 {
    audit.counts.valid + audit.counts.invalid + audit.counts.unverifiable + audit.copies
}

fn has_empty_input(audit: &AuditReport) -> bool {
    audit.findings.iter().any(|finding| finding.code == Code::EmptyInput)
}

fn made<T>(result: &Option<T>) -> Result<&T, String> {
    result.as_ref().ok_or_else(|| "there is no such result".to_owned())
}
