//! The workbooks that the ledger's commands write and read.
#![cfg(test)]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Output};

use calamine::{Data, Reader, Xlsx, open_workbook};
use counterfoil::sign::{Generation, SigningKey, seal_trust_record};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};
use tempfile::TempDir;

const TIME: &str = "2026-11-24T06:52:48.000Z";
const RECONCILE: &str = "reconcile evidence --with statement.xlsx --on order=target --compare amount=parameters.amount";

/// `evidence/` holds a completed transaction for each of these, in a file that is named after it.
fn folder_of(parameters: &[Value]) -> TempDir {
    let (folder, key) = (TempDir::new().unwrap(), SigningKey::ed25519("default", &[1; 32]));
    fs::write(folder.path().join("key.pem"), key.public_key_pem()).unwrap();
    fs::create_dir(folder.path().join("evidence")).unwrap();
    for (number, parameters) in (1..).zip(parameters) {
        let id = format!("transaction-{number}");
        let intent = json!({"action": "=1+1", "target": format!("100{number}"), "parameters": parameters});
        let body = json!({
            "trustRecordId": id, "businessTransactionId": id, "createdAt": TIME, "transaction": {"intent": intent},
            "executions": [{"status": "COMPLETED", "decision": {"outcome": "APPROVED", "evaluatedAt": TIME}}],
        });
        let record = seal_trust_record(body.to_string(), Generation::E, &[&key]).unwrap();
        fs::write(folder.path().join(format!("evidence/{id}.json")), record).unwrap();
    }
    folder
}

fn run(folder: &TempDir, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_counterfoil"));
    command.current_dir(folder).args(line.split(' ')).args(["--key", "key.pem"]).output().unwrap()
}

/// The cells of a sheet's first row below its header, each with its heading.
fn first_row(path: &Path, sheet: &str) -> impl Fn(&str) -> Data + use<> {
    let range = open_workbook::<Xlsx<_>, _>(path).unwrap().worksheet_range(sheet).unwrap();
    move |heading| range[(1, range.headers().unwrap().iter().position(|name| name == heading).unwrap())].clone()
}

fn all_xml(path: &Path) -> String {
    let (mut archive, mut xml) = (zip::ZipArchive::new(File::open(path).unwrap()).unwrap(), String::new());
    for index in 0..archive.len() {
        archive.by_index(index).unwrap().read_to_string(&mut xml).unwrap();
    }
    xml
}

#[test]
fn dates_and_numbers_are_real_and_text_and_long_ids_stay_text() {
    let long = "x".repeat(40_000);
    let folder =
        folder_of(&[json!({"amount": 1250.5, "account": 9_007_199_254_740_991_u64, "code": "007", "long": long})]);
    assert!(run(&folder, "transactions evidence --sum parameters.amount --xlsx out.xlsx").status.success());
    let path = folder.path().join("out.xlsx");
    let cell = first_row(&path, "Transactions");
    assert!(matches!(cell("time"), Data::DateTime(time) if time.to_ymd_hms_milli() == (2026, 11, 24, 6, 52, 48, 0)));
    assert_eq!((cell("parameters.amount"), cell("approvalChecked")), (Data::Float(1250.5), Data::Bool(false)));
    for (heading, text) in [("action", "=1+1"), ("parameters.account", "9007199254740991"), ("parameters.code", "007")]
    {
        assert_eq!(cell(heading), Data::String(text.into()));
    }
    assert!(cell("parameters.long").to_string().ends_with("x [cut short]"));
    assert_eq!(first_row(&path, "Totals")("sum of parameters.amount"), Data::Float(1250.5));
    assert_eq!(first_row(&path, "Basis")("Value"), Data::String("valid".into()));

    let xml = all_xml(&path);
    let audit: Value = serde_json::from_slice(&run(&folder, "audit evidence --json").stdout).unwrap();
    let ties = [&audit["inputs"][0]["sha256"], &audit["signers"][0]["fingerprint"]].map(|text| text.as_str().unwrap());
    assert!(["state=\"frozen\"", "<autoFilter"].iter().chain(&ties).all(|wanted| xml.contains(wanted)));
    assert!(!xml.contains("<f>"));
}

#[test]
fn a_samples_workbook_names_its_inputs_and_no_other_transaction() {
    let folder = folder_of(&[json!({}), json!({})]);
    assert!(run(&folder, "sample evidence --out pack --id transaction-2").status.success());
    let xml = all_xml(&folder.path().join("pack/sample.xlsx"));
    assert!(xml.contains("transaction-2.json") && !xml.contains("transaction-1"));
}

#[test]
fn a_workpaper_has_conclusions_exceptions_the_population_and_its_basis() {
    let folder = folder_of(&[json!({"amount": 5}), json!({"amount": 50})]);
    let control = "[[control]]\nid = '=C'\ntitle = 'Small'\ntest = 'require'\nrequire = ['parameters.amount<10']";
    fs::write(folder.path().join("controls.toml"), control).unwrap();
    assert_eq!(run(&folder, "controls evidence --controls controls.toml --workpaper paper").status.code(), Some(1));
    let (path, text) = (folder.path().join("paper/workpaper.xlsx"), |text: &str| Data::String(text.into()));
    let conclusion = ["Control", "Status", "Population", "Exceptions"].map(first_row(&path, "Conclusions"));
    assert_eq!(conclusion, [text("=C"), text("failed"), Data::Float(2.0), Data::Float(1.0)]);
    let exception = first_row(&path, "Exceptions");
    assert_eq!(exception("Transaction"), text("transaction-2"));
    assert!(exception("Story").to_string().contains("amount 50"));
    assert_eq!(["=C", "parameters.amount"].map(first_row(&path, "Population")), [text("passed"), Data::Float(5.0)]);
    assert_eq!(first_row(&path, "Sign-off")("Role"), text("Prepared by"));
    let xml = all_xml(&path);
    assert!(
        ["transaction-1.json", "--controls controls.toml"].iter().all(|it| xml.contains(it)) && !xml.contains("<f>")
    );
}

#[test]
fn a_statement_is_read_from_every_sheet_that_has_its_headings() {
    let folder = folder_of(&[json!({"amount": 0.3}), json!({"amount": 1250.5}), json!({"amount": 5})]);
    let mut statement = Workbook::new();
    statement.add_worksheet().write(0, 0, "Summary").unwrap().write(1_048_575, 16_383, "far away").unwrap();
    let (day, as_date) = (ExcelDateTime::from_ymd(2026, 11, 24).unwrap(), Format::new().set_num_format("dd/mm/yyyy"));
    for (name, order, amount) in [("One", 1001, 0.1 + 0.2), ("Two", 1002, 1250.5), ("Three", 1003, 6.0)] {
        let sheet = statement.add_worksheet().set_name(name).unwrap();
        sheet.write(0, 0, "Payments").unwrap().write_row(2, 1, ["Order", "Amount", "Date"]).unwrap();
        sheet.write(3, 1, order).unwrap().write(3, 2, amount).unwrap().write_with_format(3, 3, &day, &as_date).unwrap();
    }
    statement.save(folder.path().join("statement.xlsx")).unwrap();
    let output = run(&folder, &format!("{RECONCILE} --compare date=time --xlsx out.xlsx"));
    assert!(
        String::from_utf8_lossy(&output.stdout).starts_with("NOT RECONCILED  2 matched, 1 differing."),
        "{output:?}"
    );
    let cell = first_row(&folder.path().join("out.xlsx"), "Discrepancies");
    assert_eq!(
        ["cell", "in statement", "in evidence"].map(cell),
        [Data::String("Three!B4".into()), Data::Float(6.0), Data::Float(5.0)]
    );
    assert_eq!(run(&folder, &format!("{RECONCILE} --xlsx statement.xlsx")).status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#"Not read: the sheet "Sheet1""#), "{output:?}");

    statement.add_worksheet().set_name("Four").unwrap().write_row(0, 0, ["Order", "Amount (INR)"]).unwrap();
    statement.save(folder.path().join("statement.xlsx")).unwrap();
    let refused = run(&folder, RECONCILE);
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("cell Four!A1"), "{refused:?}");
}

#[test]
fn a_workbook_that_is_broken_or_unpacks_too_far_is_refused() {
    let folder = folder_of(&[json!({"amount": 1})]);
    let path = folder.path().join("statement.xlsx");
    fs::write(&path, "PK\x03\x04").unwrap();
    assert!(String::from_utf8_lossy(&run(&folder, RECONCILE).stderr).contains("not a whole .xlsx"));

    let mut bomb = zip::ZipWriter::new(File::create(&path).unwrap());
    bomb.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    io::copy(&mut io::repeat(b' ').take(257 << 20), &mut bomb).unwrap();
    bomb.finish().unwrap().flush().unwrap();
    assert!(String::from_utf8_lossy(&run(&folder, RECONCILE).stderr).contains("unpacks to more than"));
}
