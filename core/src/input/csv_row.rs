//! One CSV row, and the JSON objects that it may stand for.
//!
//! CSV has no NULL, and tools spell one in several ways. Where a cell can be read in two, the signature settles which.

use std::borrow::Cow;
use std::sync::Arc;

use crate::json::string::write_string;

/// What database tools write, without quotes, for NULL.
const NULL_WORDS: [&str; 4] = ["NULL", "null", "(null)", "\\N"];

#[derive(Default)]
pub(super) struct Header {
    pub(super) columns: Vec<String>,
    /// The names are quoted, so the program that saved the file may have quoted every NULL too.
    pub(super) is_quoted: bool,
    /// Tabs part the cells, so the file may be in the text format of PostgreSQL's COPY.
    pub(super) has_tabs: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Where its text ends in that of the row.
    pub(super) end: usize,
    pub(super) is_quoted: bool,
}

pub(crate) struct CsvRow {
    pub(super) header: Arc<Header>,
    /// The cells, end to end.
    pub(super) text: String,
    pub(super) cells: Vec<Cell>,
    pub(super) ends_in_crlf: bool,
}

/// Which cells are NULL.
#[derive(Clone, Copy)]
enum Nulls {
    /// Those with neither text nor quotes, as PostgreSQL writes them.
    Bare,
    Empty,
    /// Those that are this word without quotes.
    Word(&'static str),
    WordOrEmpty(&'static str),
}

impl Nulls {
    fn include(self, text: &str, is_quoted: bool) -> bool {
        match self {
            Self::Bare => text.is_empty() && !is_quoted,
            Self::Empty => text.is_empty(),
            Self::Word(word) => text == word && !is_quoted,
            Self::WordOrEmpty(word) => text.is_empty() || text == word && !is_quoted,
        }
    }
}

/// What saving may have done to the text of a cell.
#[derive(Clone, Copy)]
enum Spelling {
    Unchanged,
    /// Its line breaks became CRLF.
    Crlf,
    /// Its backslashes and control characters were escaped, as by COPY in its text format.
    Escaped,
}

impl Spelling {
    fn undo(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Unchanged => text.into(),
            Self::Crlf => text.replace("\r\n", "\n").into(),
            Self::Escaped => unescape(text).into(),
        }
    }
}

fn unescape(text: &str) -> String {
    let (mut characters, mut unescaped) = (text.chars(), String::with_capacity(text.len()));
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        let meant = match escaped {
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('v') => '\u{b}',
            Some('\\') | None => character,
            // COPY writes no other escape, so the text stays as it is.
            Some(other) => {
                unescaped.extend([character, other]);
                continue;
            }
        };
        unescaped.push(meant);
    }
    unescaped
}

impl CsvRow {
    pub(super) fn size(&self) -> usize {
        self.text.len() + self.cells.len() * size_of::<Cell>()
    }

    /// The row as JSON objects of strings and nulls, the likeliest first. There is at least one.
    pub(crate) fn readings(&self) -> impl Iterator<Item = String> {
        // Saving with CRLF may or may not have changed the line breaks inside cells.
        let spellings: &[Spelling] = match self.ends_in_crlf && self.text.contains("\r\n") {
            true => &[Spelling::Crlf, Spelling::Unchanged],
            false => &[Spelling::Unchanged],
        };
        let with_spellings = move |nulls| spellings.iter().map(move |&spelling| (nulls, spelling));
        let as_copy_text =
            (self.header.has_tabs && self.text.contains('\\')).then_some((Nulls::Word("\\N"), Spelling::Escaped));
        let ways = self.ways_to_read_nulls().into_iter().flat_map(with_spellings).chain(as_copy_text);
        ways.map(|(nulls, spelling)| self.to_object(nulls, spelling))
    }

    fn ways_to_read_nulls(&self) -> Vec<Nulls> {
        let has = |wanted: &str, is_quoted: bool| self.texts().any(|cell| cell == (wanted, is_quoted));
        let (has_bare_empty, has_quoted_empty) = (has("", false), has("", true));
        let mut without_words = vec![Nulls::Bare];
        if self.header.is_quoted && has_quoted_empty {
            without_words.insert(usize::from(has_bare_empty), Nulls::Empty);
        }
        let mut with_words = Vec::new();
        for word in NULL_WORDS.into_iter().filter(|word| has(word, false)) {
            with_words.push(Nulls::Word(word));
            with_words.extend((has_bare_empty || has_quoted_empty).then_some(Nulls::WordOrEmpty(word)));
        }
        // A file that has a word for NULL seldom leaves a cell bare.
        if has_bare_empty { [without_words, with_words].concat() } else { [with_words, without_words].concat() }
    }

    /// Each cell's text, and whether it was in quotes.
    fn texts(&self) -> impl Iterator<Item = (&str, bool)> {
        let starts = std::iter::once(0).chain(self.cells.iter().map(|cell| cell.end));
        starts.zip(&self.cells).map(|(start, cell)| (&self.text[start..cell.end], cell.is_quoted))
    }

    fn to_object(&self, nulls: Nulls, spelling: Spelling) -> String {
        let mut object = String::from("{");
        for (name, (text, is_quoted)) in self.header.columns.iter().zip(self.texts()) {
            object.push_str(if object.len() > 1 { "," } else { "" });
            write_string(&mut object, name);
            object.push(':');
            match nulls.include(text, is_quoted) {
                true => object.push_str("null"),
                false => write_string(&mut object, &spelling.undo(text)),
            }
        }
        object + "}"
    }
}
