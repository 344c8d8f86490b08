//! A workbook's cell means what its format shows, in each kind of workbook.

use std::io::{Cursor, Write};

use counterfoil::{Error, Reconciliation, StatementOptions};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::write::SimpleFileOptions;

use crate::payments::reconcile;

/// For each payment: its amount, that amount's format, the time, and that time's format.
const ROWS: [(f64, &str, &str, &str); 4] = [
    (1964.0, "[$₹-4009]#,##0.00", "2026-11-13T01:02:03", "dd/mm/yyyy"),
    (57.7, "#,##0.00 INR", "2026-11-13T20:15:00", "m/d/yy h:mm"),
    (18500.5, "\"$\"#,##0.00", "2026-11-13T00:00:00", "dd/mm/yyyy"),
    (250.0, "Rs. #,##0", "2026-11-13T20:15:00", "dd/mm/yyyy hh:mm:ss"),
];

fn read(file: Vec<u8>, amount_heading: &str) -> Result<Reconciliation, Error> {
    reconcile(&[file], amount_heading, &StatementOptions::default())
}

/// The file has [`ROWS`] from `Paid!B3` on, and its first `fee` is a formula that was never calculated.
fn assert_is_read_as_shown(file: Vec<u8>, dollars: &str) {
    let result = read(file.clone(), "amount").unwrap();
    let differences =
        result.differing.iter().map(|it| (it.cells[0].as_str(), it.values[0].statement.as_deref().unwrap()));
    assert_eq!(Vec::from_iter(differences), [("Paid!B5", dollars), ("Paid!B6", "2026-11-13T20:15:00")]);
    assert_eq!(result.matched, 2);
    let error = read(file, "fee").unwrap_err().to_string();
    assert!(error.contains("Paid!E3") && error.contains("formula"), "{error}");
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods(name: &str, rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="{name}">{rows}</table:table></office:document-content>"#
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)])
}

#[test]
fn xlsx() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Paid").unwrap();
    sheet.write_row(1, 1, ["id", "amount", "date", "fee"]).unwrap();
    sheet.set_formula_result_default("").write_formula(2, 4, "=1+1").unwrap();
    let format = |code| Format::new().set_num_format(code);
    for (position, (amount, amount_format, time, time_format)) in (0..).zip(ROWS) {
        let (row, time) = (position + 2, ExcelDateTime::parse_from_str(time).unwrap());
        sheet.write(row, 1, format!("p{position}")).unwrap();
        sheet.write_with_format(row, 2, amount, &format(amount_format)).unwrap();
        sheet.write_with_format(row, 3, &time, &format(time_format)).unwrap();
    }
    assert_is_read_as_shown(workbook.save_to_buffer().unwrap(), "18500.5 $");
}

/// The Python package `xlwt` wrote it.
#[test]
fn xls() {
    assert_is_read_as_shown(include_bytes!("paid.xls").into(), "18500.5 $");
}

#[test]
fn open_document() {
    let cell = |attributes: &str, shown: &str| {
        format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
    };
    let text = |text: &str| cell(r#"office:value-type="string""#, text);
    let row = |cells: &[String]| {
        let rest = r#"<table:table-cell table:number-columns-repeated="16000"/>"#;
        format!("<table:table-row><table:table-cell/>{}{rest}</table:table-row>", cells.concat())
    };
    let shown = [
        (r#"office:value-type="currency" office:currency="INR""#, "₹1,964.00", "13/11/2026"),
        (r#"office:value-type="float""#, "57.70 INR", "11/13/26 20:15"),
        (r#"office:value-type="currency" office:currency="USD""#, "18,500.50", "13/11/2026"),
        (r#"office:value-type="float""#, "Rs. 250", "13/11/2026 20:15:00"),
    ];
    let mut rows = row(&[]) + &row(&["id", "amount", "date", "fee"].map(text));
    for (position, ((amount, _, time, _), (kind, shown_amount, shown_time))) in ROWS.into_iter().zip(shown).enumerate()
    {
        rows += &row(&[
            text(&format!("p{position}")),
            cell(&format!(r#"{kind} office:value="{amount}""#), shown_amount),
            cell(&format!(r#"office:value-type="date" office:date-value="{time}""#), shown_time),
            cell(r#"table:formula="of:=1+1""#, ""),
        ]);
    }
    assert_is_read_as_shown(ods("Paid", &rows), "18500.5 USD");
}

#[test]
fn a_format_gives_the_currency_and_the_sign() {
    for (format, sign, matched) in [
        ("[$रु-439]0.00", 1.0, 4),
        ("[$-4009]0.00", 1.0, 4),
        ("[$R-1C09] 0.00", 1.0, 0),
        ("0.00 [$лв.-402]", 1.0, 0),
        (r#""TRY" 0.00"#, 1.0, 0),
        ("[$BTC] 0.00", 1.0, 0),
        (r#"0.00 "Cr";0.00 "Dr""#, -1.0, 4),
        (r#"0.00 "Cr";0.00 "Dr""#, 1.0, 0),
        (r#"0.00 "Dr";0.00 "Cr""#, -1.0, 0),
        (r#"0.00 "Dr""#, -1.0, 0),
    ] {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().write_row(0, 0, ["id", "date", "amount"]).unwrap();
        for (position, (amount, ..)) in (0..).zip(ROWS) {
            sheet.write_row(position + 1, 0, [format!("p{position}"), "2026-11-13".into()]).unwrap();
            sheet.write_with_format(position + 1, 2, sign * amount, &Format::new().set_num_format(format)).unwrap();
        }
        assert_eq!(read(workbook.save_to_buffer().unwrap(), "amount").unwrap().matched, matched, "{format} {sign}");
    }
}

#[test]
fn an_id_keeps_the_zeros_that_its_format_shows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().write_row(0, 0, ["id", "amount", "date"]).unwrap();
    sheet.write_with_format(1, 0, 412_301, &Format::new().set_num_format("000000000")).unwrap();
    sheet.write(1, 1, 70).unwrap();
    let result = read(workbook.save_to_buffer().unwrap(), "amount").unwrap();
    assert_eq!(result.only_in_statement[0].key.as_deref(), Some("000412301"));
}

#[test]
fn a_workbook_that_is_cut_short_is_refused() {
    let whole = include_bytes!("paid.xls");
    for length in (8..whole.len()).step_by(97) {
        assert!(!read(whole[..length].into(), "amount").is_ok_and(|result| result.matched != 2), "{length}");
    }
    assert!(read(ods("Paid", "")[..60].into(), "amount").unwrap_err().to_string().contains("not a whole"));
}
