//! How a table's row becomes the JSON that Parmana's API would have served.

use std::collections::BTreeMap;

use Type::{Json, Text, Time};

use crate::code::Code;
use crate::finding::Finding;
use crate::json::pointer::below;
use crate::json::value::{Document, Value};
use crate::json::write::Object;
use crate::time;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type {
    Text,
    Time,
    /// `jsonb` or an integer: CSV and some drivers give either as text.
    Json,
}

pub(crate) struct Column {
    name: &'static str,
    /// Where the value goes: a JSON Pointer of one or two steps.
    place: &'static str,
    of: Type,
    /// Older tables lack some columns, and exports may leave out NULLs.
    is_needed: bool,
}

pub(crate) const fn needed(name: &'static str, place: &'static str, of: Type) -> Column {
    Column { name, place, of, is_needed: true }
}

pub(crate) const fn optional(name: &'static str, place: &'static str, of: Type) -> Column {
    Column { name, place, of, is_needed: false }
}

pub(crate) struct Table {
    pub(crate) name: &'static str,
    /// Columns that no other table has.
    pub(crate) marks: &'static [&'static str],
    pub(crate) columns: &'static [Column],
}

impl Table {
    pub(crate) fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    /// Whether `object` could be one of its rows.
    pub(crate) fn fits(&self, object: Value<'_>) -> bool {
        let has = |name: &str| object.get(name).is_some();
        self.marks.iter().any(|mark| has(mark)) && self.columns.iter().filter(|column| has(column.name)).count() >= 3
    }

    /// The JSON that `row` stands for. NULL means an absent member.
    pub(crate) fn rebuild(&self, row: Value<'_>, max_depth: usize) -> Result<String, Finding> {
        if let Some(names) = self.absent_columns(row, true) {
            let message = format!("the export of {} lacks {names}. Export every column of the table.", self.name);
            return Err(Finding::error(Code::MalformedRecord, "", message));
        }
        let mut outer = Object::default();
        let mut nested: BTreeMap<&str, Object<'_>> = BTreeMap::new();
        for column in self.columns {
            let Some(cell) = row.present(column.name) else { continue };
            let json = column.convert(cell, max_depth)?;
            match column.place[1..].split_once('/') {
                None => outer = outer.with_canonical(&column.place[1..], json),
                Some((parent, name)) => {
                    let siblings = nested.entry(parent).or_default();
                    *siblings = std::mem::take(siblings).with_canonical(name, json);
                }
            }
        }
        for (name, object) in nested {
            outer = outer.with_canonical(name, object.to_text());
        }
        Ok(outer.to_text())
    }

    /// Names the needed, or else the optional, columns that `row` lacks and that a signature would cover.
    pub(crate) fn absent_columns(&self, row: Value<'_>, needed: bool) -> Option<String> {
        let absent =
            self.columns.iter().filter(|c| c.is_needed == needed && !c.is_status() && row.get(c.name).is_none());
        let names: Vec<&str> = absent.map(|column| column.name).collect();
        (!names.is_empty())
            .then(|| format!("the column{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", ")))
    }

    /// Turns a pointer into the rebuilt JSON into one into the row, which is the whole row if no column holds it.
    pub(crate) fn pointer_in_row(&self, pointer: &str) -> String {
        let within = |column: &Column| Some(format!("/{}{}", column.name, below(pointer, column.place)?));
        self.columns.iter().find_map(within).unwrap_or_default()
    }

    /// The unsigned content of `row`, given that of the rebuilt JSON.
    pub(crate) fn unsigned_in_row(&self, row: Value<'_>, unsigned: &[String]) -> Vec<String> {
        let is_unsigned = |name: &str| match self.columns.iter().find(|column| column.name == name) {
            Some(column) => unsigned.iter().any(|pointer| below(column.place, pointer).is_some()),
            None => true,
        };
        let columns = row.members().filter(|&(name, cell)| !cell.is_null() && is_unsigned(&name.text()));
        let parts = unsigned.iter().map(|pointer| self.pointer_in_row(pointer)).filter(|p| p.matches('/').count() > 1);
        columns.map(|(name, _)| name.pointer_from("")).chain(parts).collect()
    }
}

impl Column {
    fn is_status(&self) -> bool {
        self.place.starts_with("/status/")
    }

    fn convert(&self, cell: Value<'_>, max_depth: usize) -> Result<String, Finding> {
        let name = self.name;
        let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if self.of == Time && !self.is_status() && is_count(cell.to_text().trim_matches('"')) {
            let message = format!(
                "the column {name} holds an epoch time, whose unit would be a guess. \
                 Export times as text, as `counterfoil collect-script` does."
            );
            return Err(Finding::error(Code::MalformedRecord, format!("/{name}"), message));
        }
        match (self.of, cell.as_str().filter(|_| self.of != Text)) {
            (Time, Some(text)) => match time::parse_column(&text) {
                Some(time) => Ok(format!("\"{}\"", time::spell(time))),
                None if self.is_status() => Ok(cell.to_text()),
                None => Err(Finding::error(
                    Code::MalformedRecord,
                    format!("/{name}"),
                    format!(
                        "the column {name} is not a timestamp with its offset, such as 2026-10-02 01:56:14.8+00. \
                         Export with DateStyle ISO, and do not save the file from a spreadsheet."
                    ),
                )),
            },
            (Json, Some(text)) => match Document::parse(&text, max_depth) {
                Ok(document) => Ok(document.root().to_text()),
                Err(fault) => {
                    let message = match fault.code {
                        Code::MalformedJson => format!(
                            "the column {name} does not hold the JSON or number that PostgreSQL exports. \
                             The cell was edited, or the row is not evidence."
                        ),
                        _ => format!("in the column {name}, {}", fault.message),
                    };
                    Err(Finding::error(fault.code, format!("/{name}{}", fault.path), message))
                }
            },
            _ => Ok(cell.to_text()),
        }
    }
}
