//! Finds the header of one sheet or CSV file, and takes the wanted cells from each row below it.

use std::rc::Rc;

use crate::error::Error;
use crate::ledger::statement::cell::{Row, StatementCell, Style, Value, same_words};
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::words::{Role, currency_in_title};

pub(super) const MAX_ROWS_ABOVE_HEADER: usize = 1000;
/// Of currencies and statuses, since each is kept for every line.
const MAX_UNASKED_COLUMNS: usize = 32;

type Cells = [(usize, Value)];

/// Where rows come from.
pub(super) struct Origin {
    pub(super) place: Rc<str>,
    /// `None` in a workbook.
    pub(super) delimiter: Option<char>,
}

/// One row below a header.
pub(crate) struct Line {
    /// In the order of the columns asked for.
    pub(crate) cells: Vec<StatementCell>,
    /// What its columns of currencies and of statuses say.
    pub(crate) currencies: Vec<Stated>,
    pub(crate) statuses: Vec<Stated>,
    /// Its header has other columns, and it fills only one, as a note below a table does.
    pub(crate) is_sparse: bool,
    /// Its first cell that holds something.
    pub(super) label: String,
    /// How many cells it has, and how many up to the last that holds something.
    widths: (usize, usize),
}

/// A cell's text, and its heading.
pub(crate) struct Stated {
    pub(crate) heading: Rc<str>,
    pub(crate) text: String,
}

/// A header and the rows below it. A printed statement repeats its header, and joined exports each bring their own.
pub(super) struct Section {
    header: Header,
    pub(super) lines: Vec<Line>,
}

#[derive(Default)]
pub(super) struct Table {
    /// None if no row near the top names every column.
    pub(super) sections: Vec<Section>,
    /// The rows that hold something, above the header or in a table that has none.
    pub(super) rows_passed_over: usize,
    /// The heading of the ids, in one of those rows.
    pub(super) partial_header: Option<StatementCell>,
    pub(super) likeliest_header: Headings,
    /// The last that a title above the header names.
    pub(super) title_currency: Option<Currency>,
}

/// The texts of a row, which ranks by how many of them were asked for, and then by how many there are.
#[derive(Default)]
pub(super) struct Headings {
    pub(super) rank: (usize, usize),
    pub(super) texts: Vec<String>,
}

struct Header {
    wanted: Vec<usize>,
    currencies: Vec<(usize, Rc<str>)>,
    statuses: Vec<(usize, Rc<str>)>,
    doubtful: Vec<(usize, Rc<str>)>,
    widths: (usize, usize),
}

impl Table {
    pub(super) fn read(
        rows: impl Iterator<Item = Result<Row, Error>>,
        columns: &[&str],
        origin: &Origin,
    ) -> Result<Self, Error> {
        let mut table = Self::default();
        for (count, row) in rows.enumerate() {
            if table.sections.is_empty() && (count == MAX_ROWS_ABOVE_HEADER || row.is_err()) {
                break;
            }
            let (row, cells) = row?;
            match (origin.header(row, &cells, columns)?, table.sections.last_mut()) {
                (Some(header), _) => table.sections.push(Section { header, lines: Vec::new() }),
                (None, Some(section)) => section.lines.extend(origin.line(row, cells, &section.header)?),
                (None, None) => table.pass_over(origin, row, &cells, columns),
            }
        }
        Ok(table)
    }

    fn pass_over(&mut self, origin: &Origin, row: u64, cells: &Cells, columns: &[&str]) {
        let texts: Vec<String> = filled(cells).map(|(_, value)| value.text().into_owned()).collect();
        self.rows_passed_over += usize::from(!texts.is_empty());
        self.title_currency = currency_in_title(&texts.join(" ")).or(self.title_currency);
        let heading = columns.first().and_then(|name| headed(cells, name).next());
        self.partial_header = self.partial_header.take().or(heading.map(|cell| origin.cell(row, cell.clone())));
        let rank = (columns.iter().filter(|name| headed(cells, name).next().is_some()).count(), texts.len());
        if rank > self.likeliest_header.rank {
            self.likeliest_header = Headings { rank, texts };
        }
    }
}

impl Section {
    /// The headings of the columns that are not read, and may yet bear on whether the same money moved.
    pub(super) fn doubtful_headings(&self) -> impl Iterator<Item = &Rc<str>> {
        let unread = self.header.doubtful.iter().filter(|(column, _)| !self.header.wanted.contains(column));
        unread.map(|(_, heading)| heading)
    }

    /// Whether a column may say that a line is in another currency than its account.
    pub(super) fn may_have_currency_column(&self) -> bool {
        let names_currency = |heading: &str| ["currency", "ccy"].iter().any(|it| heading.to_lowercase().contains(it));
        !self.header.currencies.is_empty() || self.header.doubtful.iter().any(|(_, heading)| names_currency(heading))
    }

    /// A lost pair of quotes splits a cell, and what is then read as the amount is only its start.
    pub(super) fn require_fitting_lines(&self) -> Result<(), Error> {
        let (cells, headings) = self.header.widths;
        let are_all_padded = self.lines.is_sorted_by(|one, next| one.widths.0 == next.widths.0);
        let is_too_wide = |line: &&Line| line.widths.1 > headings || line.widths.0 > cells && !are_all_padded;
        let widest = self.lines.iter().rev().filter(is_too_wide).max_by_key(|line| line.widths);
        let Some(Line { cells: line, widths: (width, _), .. }) = widest else { return Ok(()) };
        Err(Error::InvalidOption(format!(
            "row {}{} of the statement has {width} cells, and its header has {headings}. An amount such as 1,250.00 \
             may lack its quotes",
            line[0].place, line[0].row
        )))
    }
}

impl Origin {
    fn cell(&self, row: u64, (column, value): (usize, Value)) -> StatementCell {
        StatementCell { place: Rc::clone(&self.place), row, column, style: Style::default(), value }
    }

    /// `None` unless the row names every column.
    fn header(&self, row: u64, cells: &Cells, columns: &[&str]) -> Result<Option<Header>, Error> {
        let position = |name: &&str| headed(cells, name).next().map(|&(column, _)| column);
        let Some(wanted) = columns.iter().map(position).collect() else { return Ok(None) };
        if let Some(again) = columns.iter().find_map(|name| headed(cells, name).nth(1)) {
            return Err(self.cell(row, again.clone()).fault("repeats a heading, so either column could be meant"));
        }
        let unasked = Vec::from_iter(cells.iter().filter_map(|cell| Some((Role::of(&cell.1.text())?, cell))));
        if let Some(&(_, extra)) = unasked.get(MAX_UNASKED_COLUMNS) {
            let problem = format!("heads a column of currencies or statuses beyond the limit of {MAX_UNASKED_COLUMNS}");
            return Err(self.cell(row, extra.clone()).fault(&problem));
        }
        let [currencies, statuses, doubtful] = [Role::Currency, Role::Status, Role::Doubtful].map(|role| {
            let found = unasked.iter().filter(|(its_role, _)| *its_role == role);
            found.map(|(_, (column, heading))| (*column, heading.text().into())).collect()
        });
        Ok(Some(Header { wanted, currencies, statuses, doubtful, widths: widths(cells) }))
    }

    /// `None` for a blank row.
    fn line(&self, row: u64, cells: Vec<(usize, Value)>, header: &Header) -> Result<Option<Line>, Error> {
        let Some((_, label)) = filled(&cells).next() else { return Ok(None) };
        cells.iter().try_for_each(|cell| self.require_sound_quotes(row, cell, header))?;
        let take = |at: usize| {
            // A row of CSV has every cell, and that of a sheet only those that hold something.
            let found = cells.binary_search_by_key(&at, |(column, _)| *column).map(|index| cells[index].clone());
            let cell = self.cell(row, found.unwrap_or((at, Value::Text(String::new()))));
            match cell.value {
                Value::Uncalculated => Err(cell.fault(
                    "is a formula with no saved value. Download the statement as CSV, or have a spreadsheet calculate it",
                )),
                _ => Ok(cell),
            }
        };
        let stated = |columns: &[(usize, Rc<str>)]| {
            let state = |(at, heading): &(usize, Rc<str>)| {
                Ok(Stated { heading: Rc::clone(heading), text: take(*at)?.value.text().into_owned() })
            };
            columns.iter().map(state).collect::<Result<_, Error>>()
        };
        Ok(Some(Line {
            cells: header.wanted.iter().map(|&at| take(at)).collect::<Result<_, _>>()?,
            currencies: stated(&header.currencies)?,
            statuses: stated(&header.statuses)?,
            is_sparse: filled(&cells).count() == 1 && header.widths.1 > 1,
            label: label.text().into_owned(),
            widths: widths(&cells),
        }))
    }

    /// In CSV, a stray pair of quotes swallows the lines between them.
    fn require_sound_quotes(&self, row: u64, cell: &(usize, Value), header: &Header) -> Result<(), Error> {
        match (self.delimiter, cell) {
            (Some(delimiter), (_, Value::Text(text)))
                if text.contains('\n') && text.matches(delimiter).count() + 1 >= header.widths.0 =>
            {
                let problem = "may hold whole lines between two stray quotes. Download the statement as a workbook";
                Err(self.cell(row, cell.clone()).fault(problem))
            }
            _ => Ok(()),
        }
    }
}

fn filled(cells: &Cells) -> impl DoubleEndedIterator<Item = &(usize, Value)> {
    cells.iter().filter(|(_, value)| !value.is_blank())
}

fn widths(cells: &Cells) -> (usize, usize) {
    let up_to = |cell: Option<&(usize, Value)>| cell.map_or(0, |(column, _)| column + 1);
    (up_to(cells.last()), up_to(filled(cells).next_back()))
}

/// The cells that hold this heading.
fn headed<'a>(cells: &'a Cells, name: &'a str) -> impl Iterator<Item = &'a (usize, Value)> {
    cells.iter().filter(move |(_, value)| same_words(&value.text(), name))
}
