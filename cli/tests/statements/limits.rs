//! A small file that stands for a vast statement is refused.

use counterfoil::StatementOptions;

use crate::payments::reconcile;
use crate::workbooks::ods;

fn assert_is_refused(file: Vec<u8>, cause: &str) {
    let error = reconcile(&[file], "amount", &StatementOptions::default()).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn repeated_cells() {
    let (text, number) = (r#"office:value-type="string""#, r#"office:value-type="float" office:value="1""#);
    for (rows, attributes, content) in [
        (6000, format!(r#"{number} table:number-columns-repeated="16000""#), ""),
        (1_000_000, number.to_owned(), ""),
        (10_000, format!(r#"{text} office:string-value="{}""#, "x".repeat(30_000)), ""),
        (10_000, text.to_owned(), r#"<text:p>a<text:s text:c="30000"/>b</text:p>"#),
    ] {
        let cell = format!("<table:table-cell {attributes}>{content}</table:table-cell>");
        // Only a count made before the sheet is laid out can come ahead of the fault in this last cell.
        let broken = r#"<table:table-cell office:value-type="float" office:value="x"/>"#;
        let sheet = format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}{broken}</table:table-row>"#);
        assert_is_refused(ods("Paid", &sheet), "unpacks to more than");
    }
}

/// The Python package `xlwt` wrote 9,000 cells that share one text of 30,000 characters. The last is damaged, as above.
#[test]
fn a_shared_text() {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(include_bytes!("shared-text.xls.zip"))).unwrap();
    let mut file = Vec::new();
    std::io::copy(&mut zip.by_index(0).unwrap(), &mut file).unwrap();
    assert_is_refused(file, "unpacks to more than");
}

#[test]
fn what_every_line_would_repeat() {
    assert_is_refused(ods(&"x".repeat(256), ""), "more than 255 characters");
    assert_is_refused(format!("id,amount,date{}\np0\n", ",status".repeat(33)).into(), "limit of 32");
}
