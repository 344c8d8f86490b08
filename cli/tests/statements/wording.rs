//! The words in which banks and providers head their columns, and what they put around their lines.

use counterfoil::{Reconciliation, StatementOptions};

use crate::payments::{PAISE, reconcile};

/// The payments, with one more column.
fn lines(heading: &str, cell: &str) -> String {
    let line = |(position, paise): (usize, &i64)| format!("p{position},{},2026-11-13,{cell}\n", *paise as f64 / 100.0);
    format!("id,amount,date,{heading}\n{}", String::from_iter(PAISE.iter().enumerate().map(line)))
}

fn read(statement: &str) -> Reconciliation {
    reconcile(&[statement.into()], "amount", &StatementOptions::default()).unwrap()
}

#[track_caller]
fn assert_remarks(result: &Reconciliation, words: &str) {
    assert!(result.reconciled && result.remarks.iter().any(|remark| remark.ends_with(words)), "{result:?}");
}

#[test]
fn a_status_or_currency_counts_however_it_is_headed() {
    for (headings, same, other) in [
        (["Refund Status", "payment_status", "TxnStatus", "Status:", "sTATE"], "paid", "failed"),
        (["CurrencyCode", "Txn Currency", "Amount Currency", "Cur.", "currency-code"], "INR", "USD"),
    ] {
        for heading in headings {
            assert_eq!([same, other].map(|cell| read(&lines(heading, cell)).matched), [4, 0], "{heading}");
        }
    }
    for status in ["Denied", "Voided", "Not completed", "processing", "paymentFailed", "cANCELLED"] {
        assert_eq!(read(&lines("status", status)).differing.len(), 4, "{status}");
    }
}

#[test]
fn the_heading_of_the_amounts_names_their_currency() {
    for (headings, matched) in [
        (["AmountUSD", "Amount in US Dollars", "Amount (Euros)", "amount_try", "Amount (₴)"], 0),
        (["AmountINR", "Amount in Rupees", "Amount A/R", "amount_all", "Amount DR"], 4),
    ] {
        for heading in headings {
            let statement = lines("note", "").replace("amount", heading);
            let result = reconcile(&[statement.into()], heading, &StatementOptions::default()).unwrap();
            assert_eq!(result.matched, matched, "{heading}");
        }
    }
}

#[test]
fn the_currency_of_the_account_is_that_of_lines_which_name_none() {
    for (title, heading, matched) in [
        ("Account currency:,USD", "note", 0),
        ("Holder: Bob,Currency :INR", "note", 4),
        ("Currency: ALL", "note", 4),
        ("Currency: USD", "currency", 4),
    ] {
        assert_eq!(read(&format!("{title}\n{}", lines(heading, "INR"))).matched, matched, "{title}");
    }
}

#[test]
fn what_we_cannot_judge_is_named() {
    assert_remarks(&read(&lines("status", "storniert")), "the money moved: \"storniert\".");
    for (heading, cell) in [("Dr / Cr", "CR"), ("Fee currency", "USD"), ("Dispute status", "pending")] {
        assert_remarks(&read(&lines(heading, cell)), &format!("other money moved: \"{heading}\"."));
    }
    let mut options = StatementOptions::default();
    options.only.push("type=refund".into());
    let statement = lines("type", "refund") + "p0,-1964,2026-11-14,reversal\n";
    assert_remarks(&reconcile(&[statement.into()], "amount", &options).unwrap(), "may undo it: A6.");
}

#[test]
fn a_row_above_the_first_line_is_skipped_only_if_it_says_nothing_of_a_payment() {
    let with = |row: &str| lines("balance", "5").replacen('\n', &format!("\n{row}\n"), 1);
    for (row, label) in [(",,,900", "900"), ("***,***,***,***", "***"), ("Opening Balance,-,,900", "Opening Balance")] {
        assert_remarks(&read(&with(row)), &format!("row 2 (\"{label}\")."));
    }
    for row in [",900,,", ",(USD),,", ",$,,", "unseen,,,900"] {
        let result = reconcile(&[with(row).into()], "amount", &StatementOptions::default());
        assert!(!result.is_ok_and(|result| result.reconciled), "{row}");
    }
}

#[test]
fn other_spellings_of_totals_and_dates() {
    for total in ["Sub-total", "Total.", "Gesamtsumme", "**TOTAL**"] {
        assert!(read(&format!("{}{total},20772.20\n", lines("note", ""))).reconciled, "{total}");
    }
    for (date, matched) in [("13th Nov 2026", 4), ("13NOV2026", 4), ("13Nov26", 4), ("August 13th 2026", 0)] {
        assert_eq!(read(&lines("note", "").replace("2026-11-13", date)).matched, matched, "{date}");
    }
}
