//! From one item of input to its reports.

use super::checker::Checker;
use super::shape::{self, Artifact, Shape};
use crate::input::{Content, Table};
use crate::json::{self, Document, Value};
use crate::report::Finding;
use crate::trust::Rules;
use crate::{Code, Kind, Report};

/// Less than an intent's hash, signature and names take.
const MIN_INTENT_BYTES: usize = 256;

/// Receives each report with its artifact, if one was recognised, and its position in an `intents` list.
type Visit<'v> = dyn FnMut(Report, Option<&Artifact<'_>>, Option<u64>) + 'v;

/// Verifies exactly one item. With `only`, it must be a bare artifact of that kind.
pub(crate) fn examine_one(rules: &Rules, evidence: &[u8], only: Option<Kind>) -> Report {
    let mut result = None;
    let mut visit = |report: Report, _: Option<&Artifact<'_>>, _| result = Some(report);
    match json::decode(evidence, rules.options.limits.max_record_bytes) {
        Ok(text) => Examiner { rules, only, takes_lists: false, is_csv: false }.text(&text, &mut visit),
        Err(fault) => refuse(Kind::Unknown, fault, &mut visit),
    }
    result.unwrap_or_else(Report::nothing_verified)
}

/// Verifies an item of a stream, which may be a list of intents.
pub(crate) fn examine_item(rules: &Rules, content: Content, visit: &mut Visit<'_>) {
    let examiner = Examiner { rules, only: None, takes_lists: true, is_csv: matches!(content, Content::Row { .. }) };
    match content {
        Content::Fault(fault) => refuse(Kind::Unknown, fault, visit),
        Content::Json(bytes) => match json::decode(&bytes, usize::MAX) {
            Ok(text) => examiner.text(&text, visit),
            Err(fault) => refuse(Kind::Unknown, fault, visit),
        },
        Content::Row { as_written, as_resaved: None } => examiner.text(&as_written, visit),
        Content::Row { as_written, as_resaved: Some(as_resaved) } => {
            let mut is_valid = false;
            examiner.text(&as_written, &mut |report, artifact, index| {
                is_valid = report.valid;
                if is_valid {
                    visit(report, artifact, index);
                }
            });
            if !is_valid {
                examiner.text(&as_resaved, visit);
            }
        }
    }
}

fn refuse(kind: Kind, fault: Finding, visit: &mut Visit<'_>) {
    visit(Report::refused(kind, fault), None, None);
}

#[derive(Clone, Copy)]
struct Examiner<'r> {
    rules: &'r Rules,
    only: Option<Kind>,
    takes_lists: bool,
    is_csv: bool,
}

impl Examiner<'_> {
    fn text(self, text: &str, visit: &mut Visit<'_>) {
        match Document::parse_with_flaws(text, self.rules.options.limits.max_depth) {
            Ok(document) => self.value(document.root(), text.len(), visit),
            Err(fault) => refuse(Kind::Unknown, fault, visit),
        }
    }

    fn value(self, item: Value<'_>, bytes: usize, visit: &mut Visit<'_>) {
        let shape = shape::recognise(item);
        let (kind, is_bare) = match &shape {
            Ok(Shape::IntentList(list)) if self.takes_lists && is_sound_around_list(item) => {
                return self.list(item, *list, bytes, visit);
            }
            Ok(Shape::Artifact(found)) => (found.kind, found.wrapper.is_none() || found.kind == Kind::AuditEvent),
            Ok(Shape::Row(table)) => (table.kind, false),
            Ok(Shape::Export) => (Kind::OrchestrationExport, false),
            Ok(Shape::IntentList(_)) | Err(_) => (Kind::Unknown, false),
        };
        let fault = match (item.flaw().map_or(shape, Err), self.only) {
            (Err(fault), _) => fault,
            (Ok(Shape::Export), _) => Finding::error(
                Code::ScopeRequired,
                "",
                "this is an orchestration export, whose scope must come from its reviewer. \
                 Check it with `counterfoil export verify` or `verify_export_offline`.",
            ),
            (Ok(Shape::IntentList(_)), _) => Finding::error(
                Code::UnknownFormat,
                "",
                "this is a list of intents, where one item is expected. Verify each entry, or pass it to `verify_all`.",
            ),
            (Ok(_), Some(only)) if only != kind || !is_bare => {
                let found = if is_bare { "a bare" } else { "a wrapper or table row that holds a" };
                let message = format!(
                    "this function takes one bare {only}, and this is {found} {kind}. A `Verifier` takes either."
                );
                Finding::error(Code::UnknownFormat, "", message)
            }
            (Ok(Shape::Artifact(found)), _) => return visit(Checker::run(self.rules, &found), Some(&found), None),
            (Ok(Shape::Row(table)), _) => match self.row(table, item, visit) {
                Ok(()) => return,
                Err(fault) => fault,
            },
        };
        refuse(kind, fault, visit);
    }

    fn list(self, wrapper: Value<'_>, list: Value<'_>, bytes: usize, visit: &mut Visit<'_>) {
        // A list's reports are all held at once, and those of tiny entries would dwarf the input.
        if list.elements().len() > 16 + bytes / MIN_INTENT_BYTES {
            let message = "the entries of `intents` are too small to be intents.";
            return refuse(Kind::Unknown, Finding::error(Code::MalformedRecord, "/intents", message), visit);
        }
        // The list's other members are named once, since naming them for every entry would be quadratic.
        let mut others = wrapper.members().filter(|(name, _)| !name.is_in(&["intents"]));
        for (index, entry) in list.elements().enumerate() {
            Self { takes_lists: false, ..self }.value(entry, bytes, &mut |mut report, artifact, _| {
                let root = format!("/intents/{index}");
                let paths = report.findings.iter_mut().map(|finding| &mut finding.path);
                paths
                    .chain(&mut report.unsigned)
                    .chain([&mut report.signed_root])
                    .for_each(|path| path.insert_str(0, &root));
                report.unsigned.extend(others.by_ref().map(|(name, _)| name.pointer_from("")));
                visit(report, artifact, Some(index as u64));
            });
        }
    }

    fn row(self, table: &Table, row: Value<'_>, visit: &mut Visit<'_>) -> Result<(), Finding> {
        let rebuilt = table.rebuild(row, self.rules.options.limits.max_depth)?;
        let document = Document::parse(&rebuilt, usize::MAX)?;
        let Ok(Shape::Artifact(found)) = shape::recognise(document.root()) else {
            return Err(Finding::error(
                Code::MalformedRecord,
                "",
                "columns that every row fills are NULL in this one.",
            ));
        };
        let artifact = Artifact { row: Some(row), ..found };
        let mut report = Checker::run(self.rules, &artifact);
        report.signed_root.clear();
        report.unsigned = table.unsigned_in_row(row, &report.unsigned);
        report.findings.iter_mut().for_each(|finding| finding.path = table.pointer_in_row(&finding.path));
        let mut failures =
            report.findings.iter_mut().filter(|f| matches!(f.code, Code::HashMismatch | Code::SignatureInvalid));
        if let Some(failure) = failures.next() {
            if let Some(columns) = table.absent_columns(row, false) {
                failure.message +=
                    &format!(" The export lacks {columns}: if the table has them, export it again whole.");
            }
            if self.is_csv {
                failure.message += " A spreadsheet or `psql --csv` can also spoil a row, by changing cells or blurring \
                                    NULL and the empty string: export with \\copy.";
            }
        }
        visit(report.concluded(), Some(&artifact), None);
        Ok(())
    }
}

/// Whether any flaw is within the entries of the list, where it spoils one entry only.
fn is_sound_around_list(wrapper: Value<'_>) -> bool {
    let (lists, others): (Vec<_>, Vec<_>) = wrapper.members().partition(|(name, _)| name.is_in(&["intents"]));
    lists.len() == 1 && others.iter().all(|(_, value)| value.flaw().is_none())
}
