//! `.xls`. `calamine` keeps none of its number formats, so they are read here, from the records of [MS-XLS].
//!
//! [MS-XLS]: https://learn.microsoft.com/openspecs/office_file_formats/ms-xls

use std::collections::HashMap;
use std::io::{Cursor, Read};

use calamine::{Data, Xls};
use encoding_rs::{UTF_16LE, WINDOWS_1252};

use crate::ledger::statement::cell::Sheet;
use crate::ledger::statement::workbook::filling::{Fault, Looks, Room, read_ranges};
use crate::ledger::statement::workbook::look::Look;

const BEGINNING: u16 = 0x0809;
const END: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041E;
const CELL_STYLE: u16 = 0x00E0;
/// Each starts with a row, a column and a style: a formula, two kinds of number, three of text, and a flag or error.
const CELLS: [u16; 7] = [0x0006, 0x0203, 0x027E, 0x00D6, CELL_OF_SHARED_TEXT, 0x0204, 0x0205];
/// A row, a column, and then a style and four bytes for each number.
const RUN_OF_NUMBERS: u16 = 0x00BD;
const SHARED_TEXTS: u16 = 0x00FC;
const CONTINUATION: u16 = 0x003C;
/// A row, a column, a style, and a position among the shared texts.
const CELL_OF_SHARED_TEXT: u16 = 0x00FD;
const EXCEL_97: u16 = 0x0600;

pub(super) fn read(file: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let (mut compound, mut stream) = (cfb::CompoundFile::open(Cursor::new(file))?, Vec::new());
    let workbook = compound.open_stream("Workbook").or_else(|_| compound.open_stream("Book"))?;
    workbook.take(file.len() as u64).read_to_end(&mut stream)?;

    let is_unicode = number_at(&stream, 4) == EXCEL_97;
    let (mut codes, mut format_ids, mut sheet_starts) = (HashMap::new(), Vec::new(), Vec::new());
    for (kind, data) in records(&stream) {
        match kind {
            FORMAT => _ = codes.insert(number_at(data, 0), format_code(data, is_unicode)),
            CELL_STYLE => format_ids.push(number_at(data, 2)),
            SHEET => sheet_starts.push(long_number_at(data, 0)),
            _ => {}
        }
    }
    let shared = records(&stream).skip_while(|(kind, _)| *kind != SHARED_TEXTS).enumerate();
    let pieces = shared.map_while(|(index, (kind, data))| (index == 0 || kind == CONTINUATION).then_some(data));
    let text_lengths = lengths_of_texts(pieces);
    let look_of = |id: u16| Look::of_format(id.into(), codes.get(&id).map(String::as_str));
    let (styles, mut room) = (Vec::from_iter(format_ids.into_iter().map(look_of)), Room::default());
    let looks = sheet_starts
        .into_iter()
        .map(|start| looks_in(stream.get(start..).unwrap_or_default(), &styles, &text_lengths, &mut room));
    // A program that cannot calculate saves each formula with an empty text.
    read_ranges::<Xls<_>>(file, looks.collect::<Result<_, _>>()?, |value| *value == Data::Empty || *value == "")
}

fn looks_in(sheet: &[u8], styles: &[Look], text_lengths: &[usize], room: &mut Room) -> Result<Looks, Fault> {
    let (mut looks, mut size) = (Looks::new(), (0, 0));
    for (kind, data) in records(sheet) {
        // Many sheets may be one, and `calamine` copies a shared text for each cell before we see any.
        let shared = text_lengths.get(long_number_at(data, 6)).filter(|_| kind == CELL_OF_SHARED_TEXT);
        room.take((4 + data.len() + shared.unwrap_or(&0)) as u64)?;
        let count =
            if kind == RUN_OF_NUMBERS { data.len().saturating_sub(6) / 6 } else { CELLS.contains(&kind).into() };
        for index in 0..count {
            let (row, column) = (u32::from(number_at(data, 0)), u32::from(number_at(data, 2)) + index as u32);
            size = (size.0.max(row + 1), size.1.max(column + 1));
            looks.insert(
                (row, column),
                styles.get(usize::from(number_at(data, 4 + 6 * index))).copied().unwrap_or_default(),
            );
        }
    }
    room.take_cells(size, 0).map(|()| looks)
}

/// The kind and data of each record after a part's first, until that part ends or a chart begins within it.
fn records(mut part: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let all = std::iter::from_fn(move || {
        let (record, rest) = part.split_at_checked(4 + usize::from(number_at(part, 2)))?;
        part = rest;
        Some((number_at(record, 0), &record[4..]))
    });
    all.skip(1).take_while(|(kind, _)| ![BEGINNING, END].contains(kind))
}

/// In characters. The table of shared texts comes in pieces, and a text may run from one into the next.
fn lengths_of_texts<'a>(mut pieces: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let mut rest = pieces.next().and_then(|first| first.get(8..)).unwrap_or_default();
    let next_length = || {
        while rest.is_empty() {
            rest = pieces.next()?;
        }
        let (length, mut flags) = (usize::from(number_at(rest, 0)), *rest.get(2)?);
        let (has_fonts, has_phonetics) = (usize::from(flags & 8 != 0), usize::from(flags & 4 != 0));
        let phonetics = has_phonetics * long_number_at(rest, 3 + 2 * has_fonts);
        let mut trailing = phonetics.saturating_add(has_fonts * 4 * usize::from(number_at(rest, 3)));
        rest = rest.get(3 + 2 * has_fonts + 4 * has_phonetics..)?;
        let mut left = length;
        // Each piece says anew whether a character has two bytes.
        while left << (flags & 1) > rest.len() {
            left -= rest.len() >> (flags & 1);
            (flags, rest) = pieces.next()?.split_first().map(|(flags, rest)| (*flags, rest))?;
        }
        rest = &rest[left << (flags & 1)..];
        while trailing > rest.len() {
            trailing -= rest.len();
            rest = pieces.next()?;
        }
        rest = &rest[trailing..];
        Some(length)
    };
    std::iter::from_fn(next_length).collect()
}

/// After its id come its length and, since Excel 97, a byte that says whether a character has two.
fn format_code(data: &[u8], is_unicode: bool) -> String {
    let is_wide = is_unicode && data.get(4).is_some_and(|flags| flags & 1 == 1);
    let text = data.get(if is_unicode { 5 } else { 3 }..).unwrap_or_default();
    if is_wide { UTF_16LE } else { WINDOWS_1252 }.decode_without_bom_handling(text).0.into_owned()
}

fn long_number_at(bytes: &[u8], at: usize) -> usize {
    usize::from(number_at(bytes, at)) | usize::from(number_at(bytes, at + 2)) << 16
}

/// Zero past the end. `calamine` refuses a record that is too short.
fn number_at(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&pair| u16::from_le_bytes(pair))
}
