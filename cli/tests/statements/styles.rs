//! However the payments are written they reconcile, and they never do once an amount, a currency or a status is changed.

use counterfoil::{Error, Reconciliation, StatementOptions};
use fastrand::Rng;
use rust_xlsxwriter::{Format, Workbook};

use crate::payments::{PAISE, reconcile};

/// The value of a flag that a style needs, if it does.
type Flag = Option<&'static str>;

/// The payments' time as it is written, and the zone, lag and order of dates that it then needs.
const DATES: [(&str, Flag, Flag, Flag); 13] = [
    ("2026-11-13", None, None, None),
    ("13.11.2026 20:15", None, None, None),
    ("13-Nov-26", None, None, None),
    ("Friday, 13 November 2026", None, None, None),
    ("Nov 13, 2026, 8:15:48 PM", None, None, None),
    ("11/13/2026", None, None, None),
    ("2026-11-13T12:15:48.169-08:00", Some("Asia/Kolkata"), None, None),
    ("2026/11/14", Some("+05:30"), None, None),
    ("14/11/2026 01:45 IST", Some("Asia/Kolkata"), None, None),
    ("20261113", Some("America/New_York"), None, None),
    ("2026-11-15", None, Some("2d"), None),
    ("01/12/2026", None, Some("3w"), Some("dmy")),
    ("12/01/2026", None, Some("3w"), Some("mdy")),
];
/// Names of the rupee, each beside one of another currency.
const CURRENCIES: [(&str, &str); 4] = [("INR", "USD"), ("inr", "eur"), ("₹", "$"), ("Rs.", "£")];
const UNSETTLED: [&str; 8] =
    ["failed", "Reversed", "REVERTED", "declined", "cancelled", "payment_rejected", "returned to sender", "Pending"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Nothing,
    Amount,
    Sign,
    Currency,
    Status,
}

#[derive(Clone, Copy, PartialEq)]
enum CurrencyPlace {
    Column,
    Heading,
    BeforeAmount,
    AfterAmount,
}

#[derive(Debug)]
enum Cell {
    Text(String),
    /// With its format.
    Number(f64, String),
}

struct Style {
    /// `None` for a workbook.
    delimiter: Option<char>,
    decimal_mark: char,
    thousands: &'static str,
    /// What stands before and after a positive amount, and a negative one.
    signs: [(&'static str, &'static str); 2],
    is_in_paise: bool,
    currency_place: CurrencyPlace,
}

impl Style {
    fn choose(random: &mut Rng) -> Self {
        use CurrencyPlace::{AfterAmount, BeforeAmount, Column, Heading};
        let delimiter = pick(random, [None, Some(','), Some(';'), Some('\t'), Some('|')]);
        let decimal_mark = if delimiter == Some(';') { ',' } else { '.' };
        let plain = ("", "");
        Self {
            delimiter,
            decimal_mark,
            thousands: pick(random, ["", "\u{a0}", "'", if decimal_mark == ',' { "." } else { "," }]),
            signs: pick(
                random,
                [[plain, ("-", "")], [plain, ("(", ")")], [("+", ""), ("", "-")], [("", " Dr"), ("", " Cr")]],
            ),
            is_in_paise: random.bool(),
            currency_place: pick(random, [Column, Heading, BeforeAmount, AfterAmount]),
        }
    }

    fn amount(&self, paise: i64, currency: &str) -> Cell {
        let (before, after) = match self.currency_place {
            CurrencyPlace::BeforeAmount => (currency, ""),
            CurrencyPlace::AfterAmount => ("", currency),
            _ => ("", ""),
        };
        if self.delimiter.is_none() {
            let number = paise as f64 / if self.is_in_paise { 1.0 } else { 100.0 };
            return Cell::Number(number, format!("\"{before} \"#,##0.00\" {after}\""));
        }
        let digits = match (paise.abs() / 100, paise.abs() % 100) {
            _ if self.is_in_paise => paise.abs().to_string(),
            (whole @ ..1000, part) => format!("{whole}{}{part:02}", self.decimal_mark),
            (whole, part) => {
                format!("{}{}{:03}{}{part:02}", whole / 1000, self.thousands, whole % 1000, self.decimal_mark)
            }
        };
        let (opening, closing) = self.signs[usize::from(paise < 0)];
        Cell::Text(format!("{opening}{before}{digits} {after}{closing}"))
    }

    fn save(&self, rows: &[Vec<Cell>], random: &mut Rng) -> Vec<u8> {
        let Some(delimiter) = self.delimiter else { return workbook(rows) };
        let quote = |cell: &Cell| match cell {
            Cell::Text(text) if text.contains(delimiter) => format!("\"{text}\""),
            Cell::Text(text) => text.clone(),
            Cell::Number(number, _) => number.to_string(),
        };
        let lines = rows.iter().map(|row| Vec::from_iter(row.iter().map(quote)).join(&delimiter.to_string()));
        let text = Vec::from_iter(lines).join(pick(random, ["\n", "\r\n", "\n\n"]));
        match random.u8(..3) {
            0 => text.into(),
            1 => format!("\u{feff}{text}").into(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

fn workbook(rows: &[Vec<Cell>]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Text(text) => sheet.write(row, column, text),
                Cell::Number(number, format) => {
                    sheet.write_with_format(row, column, *number, &Format::new().set_num_format(format))
                }
            }
            .unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(..N)]
}

/// One seed gives one style, whatever the change. Also gives the rows, for a failure's message.
fn reconcile_in_style(seed: u64, change: Change) -> (Result<Reconciliation, Error>, String) {
    let random = &mut Rng::with_seed(seed);
    let (style, (date, zone, lag, order)) = (Style::choose(random), pick(random, DATES));
    let ((rupee, other_currency), unsettled) = (pick(random, CURRENCIES), pick(random, UNSETTLED));
    let (changed, sign, guard) = (random.usize(..PAISE.len()), pick(random, [1, -1]), pick(random, ["", "'", " "]));
    let [has_title, has_fee, has_total, has_note] = [(); 4].map(|()| random.bool());
    let currency_if = |is_changed: bool| if is_changed && change == Change::Currency { other_currency } else { rupee };
    let heading = match style.currency_place {
        CurrencyPlace::Heading => format!("Amount ({})", currency_if(true)),
        _ => "Amount".to_owned(),
    };
    let text = |text: &str| Cell::Text(text.to_owned());
    let line = |id: &str, kind: &str, paise: i64, is_changed: bool| {
        let in_column = if style.currency_place == CurrencyPlace::Column { currency_if(is_changed) } else { "" };
        let status = if is_changed && change == Change::Status { unsettled } else { "Processed" };
        vec![
            text(id),
            text(kind),
            style.amount(paise, currency_if(is_changed)),
            text(in_column),
            text(date),
            text(status),
        ]
    };

    let (mut files, mut written) = (Vec::new(), String::new());
    for positions in [0, 1, 2, 3].chunks(pick(random, [2, 4])) {
        let mut rows = Vec::from_iter(has_title.then(|| vec![text("Shop Ltd, November")]));
        rows.push(["ID", "Type", &heading, "Currency", "Date", "Status"].map(text).into());
        let mut total = 0;
        for &position in positions {
            let paise = match change {
                Change::Amount if position == changed => sign * PAISE[position] + 1,
                Change::Sign if position == changed => -sign * PAISE[position],
                _ => sign * PAISE[position],
            };
            rows.push(line(&format!("{guard}p{position}"), "Refund", paise, position == changed));
            total += paise;
        }
        rows.extend(has_fee.then(|| line("", "fee", 1800, false)));
        total += 1800 * i64::from(has_fee);
        rows.extend(has_total.then(|| vec![text("Grand total"), text(""), style.amount(total, rupee)]));
        rows.extend(has_note.then(|| vec![text("This statement needs no signature.")]));
        files.push(style.save(&rows, random));
        written += &format!("{rows:?}");
    }
    let mut options = StatementOptions::default();
    options.only.extend(has_fee.then(|| "type=refund".to_owned()));
    options.scale.push(format!("{heading}={}", sign as f64 / if style.is_in_paise { 100.0 } else { 1.0 }));
    [options.timezone, options.lag, options.date_order] = [zone, lag, order].map(|flag| flag.map(String::from));
    (reconcile(&files, &heading, &options), written)
}

#[test]
fn the_payments_reconcile_in_every_style_and_no_changed_one_does() {
    for seed in 0..300 {
        for change in [Change::Nothing, Change::Amount, Change::Sign, Change::Currency, Change::Status] {
            let (result, rows) = reconcile_in_style(seed, change);
            let outcome = result.as_ref().map(|it| (it.reconciled, it.matched as usize + it.differing.len()));
            assert_eq!(
                outcome,
                Ok((change == Change::Nothing, PAISE.len())),
                "seed {seed}, {change:?}: {rows}\n{result:?}"
            );
        }
    }
}
