//! `.ods`. `calamine` drops a cell's currency and the text that it shows, so those are read here.

use calamine::{Data, Ods};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::ledger::statement::cell::Sheet;
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::workbook::filling::{Fault, Looks, Position, Room, read_ranges};
use crate::ledger::statement::workbook::look::Look;

/// About what a cell takes once it is part of a line. A copy costs the file nothing, so it is counted in full.
const BYTES_OF_COPIED_CELL: u64 = 512;

/// `content` is the file's `content.xml`.
pub(super) fn read(file: &[u8], content: &str) -> Result<Vec<Sheet>, Fault> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut looks, mut room) = (Vec::new(), Room::default());
    loop {
        match xml.read_event()? {
            Event::Start(element) if element.name().as_ref() == "table:table" => {
                looks.push(looks_in(&mut xml, &mut room)?)
            }
            Event::Eof => return read_ranges::<Ods<_>>(file, looks, |value| *value == Data::Empty),
            _ => {}
        }
    }
}

/// Reads one table. A row or cell may stand for any number of them, so each takes its room before it is laid out.
fn looks_in(xml: &mut Reader<&[u8]>, room: &mut Room) -> Result<Looks, Fault> {
    let (mut looks, mut size): (Looks, Position) = Default::default();
    let (mut rows, mut columns) = (0..0_u32, 0..0_u32);
    loop {
        let element = match xml.read_event()? {
            Event::Start(element) => element,
            Event::End(element) if element.name().as_ref() != "table:table" => continue,
            Event::End(_) | Event::Eof => return room.take_cells(size, 0).map(|()| looks),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table-row" => {
                rows = rows.end..rows.end.saturating_add(count(&element, "table:number-rows-repeated")?);
                columns = 0..0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.end..columns.end.saturating_add(count(&element, "table:number-columns-repeated")?);
                let ((shown, spaces), raw) = (shown_text(xml, &element)?, element.attributes_raw());
                if !raw.contains("value") && !raw.contains("formula") {
                    continue;
                }
                size = (size.0.max(rows.end), size.1.max(columns.end));
                let copies = (rows.len() as u64 * columns.len() as u64).saturating_sub(1);
                room.take(copies.saturating_mul(BYTES_OF_COPIED_CELL + raw.len() as u64))?;
                room.take_cells((rows.len() as u32, columns.len() as u32), shown.len().saturating_add(spaces))?;
                if attribute(&element, "office:value-type")?.is_some_and(|kind| kind != "string") {
                    let mut look = Look::of_text(&shown);
                    look.currency =
                        attribute(&element, "office:currency")?.as_deref().and_then(Currency::marked).or(look.currency);
                    looks.extend(rows.clone().flat_map(|row| columns.clone().map(move |column| ((row, column), look))));
                }
            }
            _ => {}
        }
    }
}

/// Reads to the end of `cell`. Also counts the spaces that it abbreviates.
fn shown_text(xml: &mut Reader<&[u8]>, cell: &BytesStart<'_>) -> Result<(String, usize), Fault> {
    let (mut shown, mut spaces) = (String::new(), 0_usize);
    loop {
        match xml.read_event()? {
            Event::Text(text) => shown += text.xml10_content().trim_matches(['\n', '\t']),
            Event::GeneralRef(reference) => shown.extend(reference.resolve_char_ref()?),
            Event::Start(inner) if inner.name().as_ref() == "text:s" => {
                spaces = spaces.saturating_add(count(&inner, "text:c")? as usize);
                shown.push(' ');
            }
            // Such as a comment.
            Event::Start(inner) if !inner.name().as_ref().starts_with("text:") => _ = xml.read_to_end(inner.name())?,
            Event::End(end) if end.name() == cell.name() => return Ok((shown, spaces)),
            Event::Eof => return Ok((shown, spaces)),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>, Fault> {
    Ok(element.try_get_attribute(name)?.map(|attribute| attribute.value.into_owned()))
}

fn count(element: &BytesStart<'_>, name: &str) -> Result<u32, Fault> {
    Ok(attribute(element, name)?.map_or(Ok(1), |count| count.parse())?)
}
