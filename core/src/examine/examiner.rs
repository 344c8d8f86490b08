//! Parses one item, finds the artifacts in it, and has each judged.

use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::crypto::postponed::Postponed;
use crate::examine::judge::{Judge, is_as_signed};
use crate::examine::likeness::holds_evidence;
use crate::examine::shape::{self, Shape};
use crate::examine::witnessing::with_witnesses;
use crate::examine::{causes, spoilage};
use crate::finding::Finding;
use crate::input::csv_row::CsvRow;
use crate::input::item::Content;
use crate::json::build::Built;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::table::Table;
use crate::report::{Kind, Report};
use crate::time::Millis;
use crate::trust::options::Rules;

/// Less than an intent's hash, signature and names take.
const MIN_INTENT_BYTES: usize = 256;

/// What a report is about, as far as that could be made out.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "audit"), expect(dead_code))]
pub(crate) enum Found<'a> {
    Artifact(&'a Artifact<'a>),
    /// JSON from which no artifact could be had.
    Json(Value<'a>),
    Bytes(&'a [u8]),
    /// A part of an input that could not be cut into an item, with the digest of its bytes if they were at hand.
    Damage(Option<Digest>),
}

impl<'a> Found<'a> {
    pub(crate) fn artifact(self) -> Option<&'a Artifact<'a>> {
        if let Self::Artifact(artifact) = self { Some(artifact) } else { None }
    }
}

/// Receives each report, with its position if it is of an entry in an `intents` list.
type Visit<'v> = dyn FnMut(Report, Found<'_>, Option<u64>) + 'v;

/// Verifies exactly one item. With `only`, it must be a bare artifact of that kind.
pub(crate) fn examine_one(rules: &Rules, postponed: Option<&Postponed>, evidence: &[u8], only: Option<Kind>) -> Report {
    let mut result = None;
    let examiner = Examiner { rules, postponed, only, takes_lists: false, is_csv: false, stamped: None };
    examiner.bytes(evidence, rules.options.limits.max_record_bytes, &mut |report, _, _| result = Some(report));
    rules.fail_on.apply_to(result.unwrap_or_else(Report::nothing_verified))
}

/// [`examine_one`] for an item in parsed form.
pub(crate) fn examine_built(rules: &Rules, Built(document): &Built, only: Option<Kind>) -> Report {
    let mut result = None;
    let examiner = Examiner { rules, postponed: None, only, takes_lists: false, is_csv: false, stamped: None };
    examiner.value(document.root(), document.text_bytes(), &mut |report, _, _| result = Some(report));
    rules.fail_on.apply_to(result.unwrap_or_else(Report::nothing_verified))
}

/// Verifies an item of a stream. A list of intents gives a report for each entry, and so may give none.
pub(crate) fn examine_item(
    rules: &Rules,
    postponed: Option<&Postponed>,
    content: &Content,
    stamped: Option<Millis>,
    visit: &mut Visit<'_>,
) {
    let is_csv = matches!(content, Content::Row(_));
    let examiner = Examiner { rules, postponed, only: None, takes_lists: true, is_csv, stamped };
    let visit: &mut Visit<'_> = &mut |report, found, entry| visit(rules.fail_on.apply_to(report), found, entry);
    match content {
        Content::Json(bytes) => examiner.bytes(bytes, usize::MAX, visit),
        Content::Row(row) => examiner.csv_row(row, visit),
        Content::Fault(fault, digest) => {
            refuse(Kind::Unknown, causes::explain_limit(fault.clone()), Found::Damage(*digest), visit)
        }
        Content::Empty => {}
    }
}

fn refuse(kind: Kind, fault: Finding, found: Found<'_>, visit: &mut Visit<'_>) {
    visit(Report::refused(kind, fault), found, None);
}

/// Only one member of a wrapper is read, and a file must not pass over evidence in another.
fn refuse_evidence_beside(wrapper: Value<'_>, read: &str, visit: &mut Visit<'_>) {
    if let Some((name, _)) = wrapper.members().find(|&(name, value)| !name.is_in(&[read]) && holds_evidence(value)) {
        let message = format!(
            "there is other evidence beside `{read}`, in a wrapper that is not the API's, so it was not read. \
             Extract that member first."
        );
        let fault = Finding::error(Code::UnknownFormat, name.pointer_from(""), message);
        refuse(Kind::Unknown, fault, Found::Json(wrapper), visit);
    }
}

#[derive(Clone, Copy)]
struct Examiner<'r> {
    rules: &'r Rules,
    postponed: Option<&'r Postponed>,
    only: Option<Kind>,
    takes_lists: bool,
    is_csv: bool,
    /// The time by which a timestamp shows that the item existed.
    stamped: Option<Millis>,
}

impl Examiner<'_> {
    fn bytes(self, bytes: &[u8], max_bytes: usize, visit: &mut Visit<'_>) {
        match decode_text(bytes, max_bytes) {
            Ok(text) => self.text(&text, visit),
            Err(fault) => refuse(Kind::Unknown, causes::explain_unparsed(fault, bytes), Found::Bytes(bytes), visit),
        }
    }

    fn text(self, text: &str, visit: &mut Visit<'_>) {
        let bytes = text.as_bytes();
        match Document::parse_with_flaws(text, self.rules.options.limits.max_depth) {
            Ok(document) => self.value(document.root(), text.len(), visit),
            Err(fault) => refuse(Kind::Unknown, causes::explain_unparsed(fault, bytes), Found::Bytes(bytes), visit),
        }
    }

    /// Reports on the reading that was signed, or else on the likeliest.
    fn csv_row(self, row: &CsvRow, visit: &mut Visit<'_>) {
        let mut readings = row.readings().peekable();
        let Some(likeliest) = readings.next() else { return };
        if readings.peek().is_some() {
            for reading in std::iter::once(likeliest.clone()).chain(readings) {
                let was_reported = self.report_if_signed(&reading, visit);
                if was_reported {
                    return;
                }
            }
        }
        self.text(&likeliest, visit);
    }

    /// Reports on a reading only if it is the one that was signed, and says whether it is.
    fn report_if_signed(self, reading: &str, visit: &mut Visit<'_>) -> bool {
        let mut is_signed = false;
        self.text(reading, &mut |report, found, index| {
            is_signed = is_as_signed(&report);
            if is_signed {
                visit(report, found, index);
            }
        });
        is_signed
    }

    fn value(self, item: Value<'_>, bytes: usize, visit: &mut Visit<'_>) {
        let shape = shape::recognise(item);
        let kind = match &shape {
            Ok(Shape::IntentList(list)) if self.takes_lists && is_sound_around_list(item) => {
                return self.list(item, *list, bytes, visit);
            }
            Ok(Shape::Artifact(description, _) | Shape::Row(description, _)) => description.kind,
            Ok(Shape::Export) => Kind::OrchestrationExport,
            Ok(Shape::IntentList(_)) | Err(_) => Kind::Unknown,
        };
        let shape = match item.flaw() {
            Some(flaw) => Err(flaw),
            None => shape,
        };
        let visit: &mut Visit<'_> = &mut |report, found, entry| {
            let check_again = |rules: &Rules| Examiner { rules, ..self }.first_report(item);
            visit(with_witnesses(report, self.rules, self.stamped, check_again), found, entry)
        };
        if let Err(fault) = shape.and_then(|shape| self.shaped(item, shape, visit)) {
            refuse(kind, fault, Found::Json(item), visit);
        }
    }

    fn first_report(self, item: Value<'_>) -> Option<Report> {
        let mut first = None;
        self.shaped(item, shape::recognise(item).ok()?, &mut |report, _, _| _ = first.get_or_insert(report)).ok()?;
        first
    }

    fn shaped(self, item: Value<'_>, shape: Shape<'_>, visit: &mut Visit<'_>) -> Result<(), Finding> {
        match shape {
            Shape::Export => Err(Finding::error(
                Code::ScopeRequired,
                "",
                "this is an orchestration export, which is checked against the application and orchestration ids \
                 that you expect. Check it with `counterfoil export verify` or `verify_export_offline`.",
            )),
            Shape::IntentList(_) => Err(Finding::error(
                Code::UnknownFormat,
                "",
                "this is a list of intents, where one item is expected. Verify each entry, or pass it to `verify_all`.",
            )),
            Shape::Artifact(description, artifact) => {
                let is_bare = artifact.wrapper.is_none() || matches!(description.wrapping, Wrapping::Always(_));
                self.require_wanted(description.kind, is_bare)?;
                let judge = Judge { rules: self.rules, postponed: self.postponed, description };
                judge.report(&artifact, &mut |report, read| visit(report, Found::Artifact(read), None));
                if let Some(wrapper) = artifact.wrapper.filter(|_| self.takes_lists) {
                    refuse_evidence_beside(wrapper, &artifact.root[1..], visit);
                }
                Ok(())
            }
            Shape::Row(description, table) => {
                self.require_wanted(description.kind, false)?;
                self.row(description, table, item, visit)
            }
        }
    }

    fn require_wanted(self, kind: Kind, is_bare: bool) -> Result<(), Finding> {
        let Some(only) = self.only.filter(|&only| only != kind || !is_bare) else { return Ok(()) };
        let found = if is_bare { "a bare" } else { "a wrapper or table row that holds a" };
        let message =
            format!("this function takes one bare {only}, and this is {found} {kind}. A `Verifier` takes either.");
        Err(Finding::error(Code::UnknownFormat, "", message))
    }

    fn list(self, wrapper: Value<'_>, list: Value<'_>, bytes: usize, visit: &mut Visit<'_>) {
        // A list's reports are all held at once, and those of tiny entries would dwarf the input.
        if list.elements().len() > 16 + bytes / MIN_INTENT_BYTES {
            let fault = Finding::error(
                Code::MalformedRecord,
                "/intents",
                "the entries of `intents` are too small to be intents.",
            );
            return refuse(Kind::Unknown, fault, Found::Json(wrapper), visit);
        }
        // The list's other members are named once, since naming them for every entry would be quadratic.
        let mut others = wrapper.members().filter(|(name, _)| !name.is_in(&["intents"]));
        refuse_evidence_beside(wrapper, "intents", visit);
        for (index, entry) in list.elements().enumerate() {
            Self { takes_lists: false, ..self }.value(entry, bytes, &mut |mut report, found, _| {
                let root = format!("/intents/{index}");
                let paths = report.findings.iter_mut().map(|finding| &mut finding.path);
                for path in paths.chain(&mut report.unsigned).chain([&mut report.signed_root]) {
                    path.insert_str(0, &root);
                }
                report.unsigned.extend(others.by_ref().map(|(name, _)| name.pointer_from("")));
                visit(report, found, Some(index as u64));
            });
        }
    }

    fn row(
        self,
        description: &Description,
        table: &Table,
        row: Value<'_>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Finding> {
        let rebuilt =
            table.rebuild(row, self.rules.options.limits.max_depth).map_err(|fault| causes::explain_row(fault, row))?;
        let document = Document::parse(&rebuilt, usize::MAX)?;
        let Ok(Shape::Artifact(_, artifact)) = shape::recognise(document.root()) else {
            return Err(Finding::error(Code::MalformedRecord, "", "this row has NULL in columns that are never NULL."));
        };
        let judge = Judge { rules: self.rules, postponed: self.postponed, description };
        judge.report(&Artifact { row: Some(row), ..artifact }, &mut |mut report, read| {
            report.signed_root.clear();
            report.unsigned = table.unsigned_in_row(row, &report.unsigned);
            report.findings.iter_mut().for_each(|finding| finding.path = table.pointer_in_row(&finding.path));
            if let Some(failure) = report.findings.iter_mut().find(|finding| spoilage::is_failure(finding)) {
                self.explain_failed_row(failure, table, row);
            }
            visit(report.concluded(), Found::Artifact(read), None);
        });
        Ok(())
    }

    fn explain_failed_row(self, failure: &mut Finding, table: &Table, row: Value<'_>) {
        if let Some(columns) = table.absent_columns(row, false) {
            failure.message += &format!(" The export lacks {columns}: if the table has them, export it again whole.");
        }
        if self.is_csv {
            failure.message += " A spreadsheet or `psql --csv` can also spoil a row, by changing cells or blurring NULL \
                                and the empty string: export with `counterfoil collect-script`.";
        }
    }
}

/// Whether any flaw is within the entries of the list, where it spoils one entry only.
fn is_sound_around_list(wrapper: Value<'_>) -> bool {
    let (lists, others): (Vec<_>, Vec<_>) = wrapper.members().partition(|(name, _)| name.is_in(&["intents"]));
    lists.len() == 1 && others.iter().all(|(_, value)| value.flaw().is_none())
}
