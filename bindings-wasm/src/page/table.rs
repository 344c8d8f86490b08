//! The table of transactions, chosen, sorted and added up here so that the page holds only the rows in sight.

use std::cell::OnceCell;

use counterfoil::ledger::{GridCell, SelectedRows, Totals, TransactionRow};
use counterfoil::{Ledger, RowFilter};
use counterfoil_presentation::{counted, labels, words};
use serde::Deserialize;
use serde_json::{Value, json};

use super::lists::list;
use super::search::{Period, Search, filled};

const USUAL_AMOUNT: &str = "parameters.amount";

#[derive(Deserialize)]
pub struct Query {
    #[serde(flatten)]
    pub choice: Choice,
    from: usize,
    count: usize,
}

/// All that decides which rows and totals there are, on screen and in a saved file.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    search: String,
    #[serde(flatten)]
    period: Period,
    amount: String,
    group_by: String,
    /// A field, or `amount`.
    sort: String,
    descending: bool,
}

#[derive(Default)]
pub struct Table {
    fields: OnceCell<Vec<String>>,
    /// All the text of each row, in lower case.
    texts: OnceCell<Vec<String>>,
    /// The rows' positions and the totals of the latest choice, so that turning a page costs little.
    latest: Option<(Choice, Vec<usize>, Value)>,
}

impl Table {
    pub fn fields(&self, ledger: &Ledger) -> &[String] {
        self.fields.get_or_init(|| {
            ledger.select(&RowFilter::default()).and_then(|all| Ok(all.grid()?.columns)).unwrap_or_default()
        })
    }

    pub fn answer(&mut self, ledger: &Ledger, Query { choice, from, count }: Query) -> Result<Value, String> {
        let amount = self.amount_field(ledger, &choice);
        let (_, positions, summary) = match self.latest.take().filter(|(latest, ..)| *latest == choice) {
            Some(latest) => self.latest.insert(latest),
            None => {
                let rows = self.rows(ledger, &choice)?;
                let (positions, summary) = (rows.positions().collect(), self.summary(ledger, &rows, &choice)?);
                self.latest.insert((choice, positions, summary))
            }
        };
        let in_sight = positions.iter().skip(from).take(count).filter_map(|&at| Some((at, ledger.row_at(at)?)));
        let mut answer = summary.clone();
        answer["rows"] = in_sight.map(|(position, row)| cells(position, &row, amount.as_deref())).collect();
        Ok(answer)
    }

    pub fn rows<'a>(&self, ledger: &'a Ledger, choice: &Choice) -> Result<SelectedRows<'a>, String> {
        let search = Search::parse(&choice.search)?;
        let filter = choice.period.filter(search.conditions.clone());
        let mut rows = ledger.select(&filter).map_err(|error| error.to_string())?;
        if !search.words.is_empty() {
            let texts = self.texts.get_or_init(|| ledger.rows().map(|row| searchable_text(&row)).collect());
            rows.retain(|position| search.finds_words_in(&texts[position]));
        }
        let sort = if choice.sort == "amount" { self.amount_field(ledger, choice) } else { Some(choice.sort.clone()) };
        // They come oldest first.
        if let Some(field) = sort.filter(|field| field != "time" || choice.descending) {
            rows.sort_by(&field, choice.descending);
        }
        Ok(rows)
    }

    pub fn totals(&self, ledger: &Ledger, rows: &SelectedRows<'_>, choice: &Choice) -> Result<Totals, String> {
        let (mut group_by, sum) = (Vec::from_iter(filled(&choice.group_by)), self.amount_field(ledger, choice));
        // A sum is grouped by it anyway.
        group_by.extend(sum.is_none().then(|| "outcome".to_owned()));
        rows.totals(&group_by, sum.as_slice()).map_err(|error| error.to_string())
    }

    fn amount_field(&self, ledger: &Ledger, choice: &Choice) -> Option<String> {
        filled(&choice.amount).or_else(|| self.fields(ledger).iter().find(|field| *field == USUAL_AMOUNT).cloned())
    }

    fn summary(&self, ledger: &Ledger, rows: &SelectedRows<'_>, choice: &Choice) -> Result<Value, String> {
        let totals = self.totals(ledger, rows, choice)?;
        let (grid, total) = (totals.grid(), rows.rows().len());
        let doubt = (!ledger.audit().valid).then(|| "The audit did not pass, so rows may be missing.".to_owned());
        Ok(json!({
            "total": total,
            "selection": in_words(total, choice)?,
            "remarks": Vec::from_iter(doubt.into_iter().chain(rows.blind_spots.sentences())),
            "amountField": self.amount_field(ledger, choice),
            "totalColumns": grid.columns,
            "totals": list(grid.rows, labels::cells),
        }))
    }
}

/// How the search was understood, such as `3 transactions where parameters.amount>5000`.
fn in_words(count: usize, choice: &Choice) -> Result<String, String> {
    let Search { conditions, words } = Search::parse(&choice.search)?;
    let filter = choice.period.filter(conditions);
    let clauses = [
        Some(counted(count, "transaction")),
        filter.since.map(|time| format!("from {time}")),
        filter.until.map(|time| format!("before {time}")),
        (!filter.conditions.is_empty()).then(|| format!("where {}", filter.conditions.join(" and "))),
        (!words.is_empty()).then(|| format!("with “{}”", words.join("” and “"))),
    ];
    Ok(Vec::from_iter(clauses.into_iter().flatten()).join(" "))
}

fn searchable_text(row: &TransactionRow) -> String {
    let texts = [
        &row.business_transaction_id,
        &row.authorization_id,
        &row.time,
        &row.caller,
        &row.action,
        &row.target,
        &row.reason,
    ];
    let json = [&row.parameters, &row.response].into_iter().flatten().map(ToString::to_string);
    let names =
        [row.verdict.to_string(), row.outcome.to_string()].into_iter().chain(row.policy.as_ref().map(labels::policy));
    let all = texts.into_iter().flatten().chain(&row.approved_by).chain(&row.faults).cloned().chain(json).chain(names);
    Vec::from_iter(all).join("\n").to_lowercase()
}

fn cells(position: usize, row: &TransactionRow, amount_field: Option<&str>) -> Value {
    json!({
        "position": position,
        "id": row.business_transaction_id.as_ref().or(row.authorization_id.as_ref()),
        "time": row.time,
        "verdict": row.verdict,
        "outcome": labels::outcome(row.outcome),
        "caller": row.caller,
        "action": row.action,
        "target": row.target,
        "parameters": row.parameters.as_ref().map(words::of_json),
        "amount": amount_field.and_then(|field| amount(row, field)),
    })
}

/// With the currency that lies beside it.
fn amount(row: &TransactionRow, field: &str) -> Option<String> {
    let amount = Some(row.cell(field)).filter(|cell| *cell != GridCell::Empty)?;
    let currency = row.cell(&format!("{}.currency", field.rsplit_once('.')?.0));
    Some(format!("{} {}", amount.as_str(), currency.as_str()).trim_end().to_owned())
}
