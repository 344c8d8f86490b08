//! Filters, conditions, fields and statements. An input is a question on one line, and then a statement.
//!
//! The question is `CONDITION`, `SINCE`, `UNTIL`, `ON`, `COMPARE`, `GROUP_BY` and `SUM`, with tabs between them. The
//! statement is CSV, or the XML parts of a workbook one after another, since no edit of a zip would pass its checksums.
#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use counterfoil::{AuditOptions, Error, Keys, Ledger, Options, ProviderStatement, RowFilter, Verifier};
use counterfoil_fuzz::example_file;

/// In the order in which `fuzz/seed` joins them.
const PARTS: [&str; 6] = [
    "_rels/.rels",
    "xl/_rels/workbook.xml.rels",
    "xl/workbook.xml",
    "xl/styles.xml",
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
];

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let verifier = Verifier::new(Keys::parse(example_file("evidence/keys.json")).unwrap(), Options::default()).unwrap();
    let names = ["orders-1038", "orders-1060", "sellers-187", "sellers-204"];
    let records = names.map(|name| example_file(&format!("evidence/day/trust-records/{name}.json")));
    verifier.ledger(&records, &AuditOptions::default()).unwrap()
});

fn statement(file: &[u8]) -> Result<ProviderStatement, Error> {
    let Some(parts) = str::from_utf8(file).ok().and_then(|text| text.strip_prefix("<?xml")) else {
        return ProviderStatement::from_csv(file);
    };
    let mut workbook = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, part) in PARTS.into_iter().zip(parts.split("<?xml")) {
        workbook.start_file(name, stored).unwrap();
        write!(workbook, "<?xml{part}").unwrap();
    }
    ProviderStatement::from_csv(workbook.finish().unwrap().get_ref())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (question, file) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let question = String::from_utf8_lossy(question);
    let mut cells = question.trim_end().split('\t').map(|cell| Some(cell.to_owned()).filter(|cell| !cell.is_empty()));
    let [condition, since, until, on, compare, group_by, sum] = std::array::from_fn(|_| cells.next().flatten());
    let mut filter = RowFilter::default();
    (filter.conditions, filter.since, filter.until) = (Vec::from_iter(condition), since, until);

    let Ok(selected) = LEDGER.select(&filter) else { return };
    assert_eq!(filter.check(), Ok(()));
    let rows = selected.rows().len() as u64;
    assert!(rows + selected.blind_spots.left_out <= LEDGER.rows().len() as u64);
    if let Ok(totals) = selected.totals(group_by.as_slice(), sum.as_slice()) {
        assert_eq!(totals.totals.iter().map(|total| total.count).sum::<u64>(), rows);
        totals.grid().write_csv(&mut Vec::new()).unwrap();
    }
    let (Some(on), Ok(statement)) = (on, statement(file)) else { return };
    if let Ok(result) = selected.reconcile(&statement, &on, compare.as_slice()) {
        // Every row of this ledger is completed and valid, so none may go unmentioned.
        let paired = result.matched + (result.differing.len() + result.only_in_evidence.len()) as u64;
        assert!(paired == rows || paired < rows && !result.repeated.is_empty());
        assert!(!result.reconciled || result.matched == rows);
        result.grid().write_csv(&mut Vec::new()).unwrap();
    }
});
