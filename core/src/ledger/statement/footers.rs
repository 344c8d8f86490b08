//! The totals and notes around a statement's lines. To pass over anything else could hide an erased transaction.

use bigdecimal::{BigDecimal, Zero};

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::decimal;
use crate::ledger::reconciliation_remarks::listing;
use crate::ledger::statement::cell::{StatementCell, Value};
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::table::Line;

const WORDS_FOR_TOTAL: &str =
    "gesamt gesamtsumme somme sub-total subtotal sum suma summa summe totaal total totale totals totalt";
/// A spreadsheet adds in binary, so its sum is off by less than this many decimals show.
const DECIMALS_OF_WORKBOOK_SUM: i64 = 5;

/// Such as `Total:`, `Grand total` or `Total (4 refunds)`.
pub(crate) fn is_total(text: &str) -> bool {
    let mut words = text
        .split([' ', '\u{a0}', ':'])
        .map(|word| word.trim_matches(['.', '*']))
        .filter(|word| !word.is_empty())
        .take(2);
    words.any(|word| WORDS_FOR_TOTAL.split(' ').any(|total| total.eq_ignore_ascii_case(word)))
}

/// Whether a row that no line follows is a total or a note. `amounts` are the positions of its amounts.
pub(super) fn is_footer(row: &Line, amounts: &[usize]) -> bool {
    let id = row.cells[0].value.text();
    let has_no_amount = match amounts {
        [] => row.is_sparse && id.contains(' '),
        _ => !amounts.iter().any(|&at| may_be_amount(&row.cells[at])),
    };
    id.is_empty() || is_total(&id) || has_no_amount
}

/// Whether a row that follows no line says nothing of a payment, as an opening balance or a rule of stars does not.
pub(super) fn is_preface(row: &Line, amounts: &[usize]) -> bool {
    let says_nothing = |text: &str| !text.contains(|it: char| it.is_alphanumeric() || it == '#');
    let is_no_amount = |text: &str| says_nothing(text) && Currency::within(text).is_none();
    let id = row.cells[0].value.text();
    !amounts.is_empty()
        && amounts.iter().all(|&at| is_no_amount(&row.cells[at].value.text()))
        && (says_nothing(&id) || id.to_lowercase().ends_with(" balance"))
}

/// An amount that we cannot read, or a spreadsheet's `#REF!`, is still one.
fn may_be_amount(cell: &StatementCell) -> bool {
    let text = cell.value.text();
    let is_date = || matches!(cell.number(), Ok(None)) && !matches!(cell.moment(), Ok(None));
    text.starts_with('#') || text.contains(|it: char| it.is_ascii_digit()) && !is_date()
}

/// The sums of one table's amounts, as its sections go by.
pub(super) struct Sums<'a> {
    amounts: &'a [usize],
    /// For each amount, over the sections before.
    earlier: Vec<BigDecimal>,
}

impl<'a> Sums<'a> {
    pub(super) fn new(amounts: &'a [usize]) -> Self {
        Self { amounts, earlier: vec![BigDecimal::zero(); amounts.len()] }
    }

    /// Refuses an amount in `footers` that is the sum neither of `lines`, nor of those and all before them.
    pub(super) fn check(&mut self, lines: &[Line], footers: &[Line]) -> Result<(), Error> {
        for (&at, earlier) in self.amounts.iter().zip(&mut self.earlier) {
            let sum: BigDecimal =
                lines.iter().filter_map(|line| line.cells[at].number().transpose()).sum::<Result<_, _>>()?;
            *earlier += &sum;
            for cell in footers.iter().map(|footer| &footer.cells[at]).filter(|cell| may_be_amount(cell)) {
                let rounded = |number: &BigDecimal| match cell.value {
                    Value::Number(..) => number.round(DECIMALS_OF_WORKBOOK_SUM),
                    _ => number.clone(),
                };
                if !cell.number()?.is_some_and(|total| [&sum, earlier].map(rounded).contains(&rounded(&total))) {
                    return Err(cell.fault(&format!(
                        "is in a row with no id, and is not the total of the lines above it, which is {}. A line may \
                         be missing or altered",
                        decimal::spell(&sum)
                    )));
                }
            }
        }
        Ok(())
    }
}

/// A sentence that names them, if there are any.
pub(super) fn name(footers: &[Line]) -> Option<String> {
    let name = |row: &Line| format!("row {}{} ({})", row.cells[0].place, row.cells[0].row, quoted(&row.label));
    listing("Skipped as totals or notes", footers.iter().map(name))
}
