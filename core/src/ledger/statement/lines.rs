//! The lines of a statement that are to be compared, from all its files and sheets, and what was left out.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::reconciliation_remarks::listing;
use crate::ledger::statement::cell::{Sheet, StatementCell, Style, Value, unguarded};
use crate::ledger::statement::csv_text::{CsvText, DELIMITERS};
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::dates::WrittenMoment;
use crate::ledger::statement::file::{Content, ProviderStatement, about_file};
use crate::ledger::statement::footers::{self, Sums, is_footer, is_preface, is_total};
use crate::ledger::statement::numbers::{DecimalMark, agreed_mark};
use crate::ledger::statement::only::Only;
use crate::ledger::statement::options::Settings;
use crate::ledger::statement::table::{Headings, Line, Origin, Section, Stated, Table};

const MAX_HEADINGS_LISTED: usize = 60;

/// What a reconciliation needs of each line.
pub(crate) struct Wanted<'a> {
    /// The first is the one that identifies a line.
    pub(crate) columns: Vec<&'a str>,
    /// The positions of those that are compared with numbers.
    pub(crate) amounts: &'a [usize],
    /// A row that has a transaction's id is a line, whatever else it lacks.
    pub(crate) is_known_id: &'a dyn Fn(&str) -> bool,
}

#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) lines: Vec<Line>,
    /// A sentence for each part of the statement that was not compared, and for what was inferred.
    pub(crate) remarks: Vec<String>,
}

struct Reader<'a> {
    settings: &'a Settings,
    /// The columns of the conditions follow those that are compared.
    wanted: Wanted<'a>,
    found: Lines,
    footers: Vec<Line>,
    doubtful_headings: BTreeSet<Rc<str>>,
}

impl ProviderStatement {
    pub(crate) fn lines<'a>(&'a self, mut wanted: Wanted<'a>) -> Result<Lines, Error> {
        if self.files.is_empty() {
            return Err(Error::InvalidOption("no statement was given".into()));
        }
        let settings = &self.settings;
        wanted.columns.extend(settings.only.iter().map(|only| only.column.as_str()));
        let mut reader = Reader {
            settings,
            wanted,
            found: Lines::default(),
            footers: Vec::new(),
            doubtful_headings: BTreeSet::new(),
        };
        for (name, content) in &self.files {
            let name = if self.files.len() > 1 { name } else { "" };
            let place = if name.is_empty() { String::new() } else { format!("{name}!") };
            let read = match content {
                Content::Csv(text) => reader.read_csv(text, &place),
                Content::Sheets(sheets) => reader.read_sheets(sheets, &place),
            };
            read.map_err(|fault| about_file(name, fault))?;
        }
        reader.finish()
    }
}

impl Reader<'_> {
    fn read_csv(&mut self, text: &CsvText, place: &str) -> Result<(), Error> {
        let mut without_header = Vec::new();
        for (delimiter, usual_mark) in DELIMITERS {
            let origin = Origin { place: place.into(), delimiter: Some(delimiter.into()) };
            let table = Table::read(text.rows(delimiter), &self.wanted.columns, &origin)?;
            if !table.sections.is_empty() {
                let whose =
                    if place.is_empty() { "the statement".to_owned() } else { quoted(place.trim_end_matches('!')) };
                return self.take(vec![(whose, table)], usual_mark);
            }
            without_header.push(table);
        }
        Err(self.missing_headings(without_header.iter()))
    }

    fn read_sheets(&mut self, sheets: &[Sheet], place: &str) -> Result<(), Error> {
        let read = |sheet: &Sheet| {
            let origin = Origin { place: format!("{place}{}!", sheet.name).into(), delimiter: None };
            let rows = sheet.rows.iter().map(|(&row, cells)| Ok((row, cells.clone())));
            let whose = format!("the sheet {}", quoted(&format!("{place}{}", sheet.name)));
            Ok((whose, Table::read(rows, &self.wanted.columns, &origin)?))
        };
        let tables = sheets.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
        if tables.iter().all(|(_, table)| table.sections.is_empty()) {
            return Err(self.missing_headings(tables.iter().map(|(_, table)| table)));
        }
        self.take(tables, None)
    }

    fn missing_headings<'t>(&self, tables: impl DoubleEndedIterator<Item = &'t Table>) -> Error {
        let wanted = self.wanted.columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" and ");
        let likeliest = tables.rev().map(|table| &table.likeliest_header).max_by_key(|headings| headings.rank);
        let found = match likeliest {
            Some(Headings { texts, .. }) if !texts.is_empty() => {
                let listed = Vec::from_iter(texts.iter().take(MAX_HEADINGS_LISTED).map(|text| quoted(text)));
                format!("Its headings seem to be {}", listed.join(", "))
            }
            _ => "It is empty".to_owned(),
        };
        Error::InvalidOption(format!("no row of the statement has the headings {wanted}. {found}"))
    }

    /// Takes the tables of one file, each with what to call it.
    fn take(&mut self, tables: Vec<(String, Table)>, usual_mark: Option<DecimalMark>) -> Result<(), Error> {
        for (whose, mut table) in tables {
            // Passing over the rows below it could hide the very transaction that was erased.
            if let Some(heading) = &table.partial_header {
                let problem = "starts a table that lacks a compared column. Compare only columns that every table has, or download that table by itself";
                return Err(heading.fault(problem));
            }
            self.found.remarks.extend(match table.rows_passed_over {
                0 => None,
                _ if table.sections.is_empty() => Some(format!("Not read: {whose}, which lacks the headings.")),
                1 => Some(format!("Not read: 1 row above the header of {whose}.")),
                count => Some(format!("Not read: {count} rows above the header of {whose}.")),
            });
            for position in 0..self.wanted.columns.len() {
                let lines = table.sections.iter_mut().flat_map(|section| &mut section.lines);
                self.settle_style(lines.map(|line| &mut line.cells[position]).collect(), position, usual_mark, &whose);
            }
            if let Some((currency, first)) = table.title_currency.zip(table.sections.first_mut()) {
                self.apply_title(currency, first);
            }
            let mut sums = Sums::new(self.wanted.amounts);
            for mut section in table.sections {
                self.doubtful_headings.extend(section.doubtful_headings().cloned());
                let is_known = |row: &Line| (self.wanted.is_known_id)(&row.cells[0].value.text());
                let preface = section
                    .lines
                    .iter()
                    .take_while(|row| is_preface(row, self.wanted.amounts) && !is_known(row))
                    .count();
                self.footers.extend(section.lines.drain(..preface));
                let count = section.lines.iter().rposition(|row| self.is_line(row)).map_or(0, |last| last + 1);
                let footers = section.lines.split_off(count);
                section.require_fitting_lines()?;
                sums.check(&section.lines, &footers)?;
                self.found.lines.extend(section.lines);
                self.footers.extend(footers);
            }
        }
        Ok(())
    }

    /// The currency of the account is that of each line which names none.
    fn apply_title(&self, currency: Currency, section: &mut Section) {
        let Wanted { columns, amounts, .. } = &self.wanted;
        if section.may_have_currency_column() || amounts.iter().any(|&at| Currency::within(columns[at]).is_some()) {
            return;
        }
        let heading: Rc<str> = "currency above the header".into();
        for line in &mut section.lines {
            if amounts.iter().all(|&at| line.cells[at].currencies().is_empty()) {
                line.currencies.push(Stated { heading: Rc::clone(&heading), text: currency.to_string() });
            }
        }
    }

    /// Tells each cell of a column what all of them show.
    fn settle_style(
        &mut self,
        cells: Vec<&mut StatementCell>,
        position: usize,
        usual_mark: Option<DecimalMark>,
        whose: &str,
    ) {
        let texts = || {
            cells
                .iter()
                .filter_map(|cell| if let Value::Text(text) = &cell.value { Some(unguarded(text)) } else { None })
        };
        let mut style = Style { mark: agreed_mark(usual_mark, texts()), date_order: self.settings.date_order };
        if style.date_order.is_none() && position > 0 {
            style.date_order = texts().find_map(|text| WrittenMoment::of(text)?.shown_order());
            let column = quoted(self.wanted.columns[position]);
            let remark = |order| format!("Read {column} in {whose} with {order}, as its dates show.");
            self.found.remarks.extend(style.date_order.map(remark));
        }
        cells.into_iter().for_each(|cell| cell.style = style);
    }

    fn is_line(&self, row: &Line) -> bool {
        // Such as a fee that has no id, under `type=refund`.
        let is_of_other_type = |(only, cell): (&Only, &StatementCell)| {
            !only.orders()
                && !cell.value.is_blank()
                && !is_total(&cell.value.text())
                && only.holds_for(cell) == Ok(false)
        };
        let id = row.cells[0].value.text();
        !is_footer(row, self.wanted.amounts)
            || (self.wanted.is_known_id)(&id)
            || id.is_empty() && !is_total(&row.label) && self.conditions(row).any(is_of_other_type)
    }

    fn conditions<'l>(&self, line: &'l Line) -> impl Iterator<Item = (&Only, &'l StatementCell)> {
        self.settings.only.iter().zip(&line.cells[line.cells.len() - self.settings.only.len()..])
    }

    fn finish(mut self) -> Result<Lines, Error> {
        let all = std::mem::take(&mut self.found.lines);
        let (count, mut known_left_out) = (all.len(), Vec::new());
        for line in all {
            let results: Vec<_> = self.conditions(&line).map(|(only, cell)| only.holds_for(cell)).collect();
            // What one condition rules out need not make sense to the others.
            if !results.contains(&Ok(false)) {
                results.into_iter().try_for_each(|result| result.map(drop))?;
                self.found.lines.push(line);
            } else if (self.wanted.is_known_id)(&line.cells[0].value.text()) {
                known_left_out.push(line.cells[0].to_string());
            }
        }
        self.found.remarks.extend(footers::name(&self.footers));
        if !self.settings.only.is_empty() {
            let (conditions, left_out) = (self.settings.given.only.join(" and "), count - self.found.lines.len());
            self.found
                .remarks
                .push(format!("Compared only the lines with {conditions}. That left out {left_out} of {count}."));
        }
        let doubtful = Vec::from_iter(self.doubtful_headings.iter().map(|heading| quoted(heading)));
        let sentences = [
            ("Lines left out, though they have a transaction's id and may undo it", known_left_out),
            ("Columns not read, though they may show that other money moved", doubtful),
        ];
        self.found.remarks.extend(sentences.into_iter().filter_map(|(start, names)| listing(start, names.into_iter())));
        Ok(self.found)
    }
}
