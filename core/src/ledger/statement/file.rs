//! A statement before its columns are known. Only the names that a caller asks for tell its header from its titles.

use std::collections::BTreeMap;

use crate::error::Error;

/// What the other system says that it did: a CSV file, or the sheets of a workbook.
#[derive(Debug, Clone)]
pub struct ProviderStatement(pub(super) Content);

#[derive(Debug, Clone)]
pub(super) enum Content {
    Csv(String),
    Sheets(Vec<Sheet>),
}

/// One sheet of a workbook.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub(super) name: String,
    /// By row and then by column, both from 0.
    pub(super) rows: BTreeMap<u64, Vec<(usize, StatementValue)>>,
}

/// What a cell holds. A date is text, such as `2026-11-24T06:52:48`.
#[derive(Debug, Clone, PartialEq)]
pub enum StatementValue {
    /// Text, which may spell a number.
    Text(String),
    /// A workbook's number.
    Number(f64),
}

impl ProviderStatement {
    /// The most bytes in a CSV file, or in a workbook once it is unpacked.
    pub const MAX_BYTES: usize = 256 << 20;

    /// UTF-8, or UTF-16 with a byte-order mark. Other bytes matter only in the cells that are compared.
    pub fn from_csv(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let file = file.as_ref();
        if file.len() > Self::MAX_BYTES {
            return Err(Error::InvalidOption(format!("the statement is larger than {} bytes", Self::MAX_BYTES)));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        Ok(Self(Content::Csv(text.replace("\r\n", "\n").replace('\r', "\n"))))
    }

    /// Every sheet that has the columns asked for is read.
    pub fn from_sheets(sheets: Vec<Sheet>) -> Self {
        Self(Content::Sheets(sheets))
    }
}

impl Sheet {
    /// An empty sheet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), rows: BTreeMap::new() }
    }

    /// Rows and columns count from 0.
    pub fn add(&mut self, row: u32, column: u32, value: StatementValue) {
        self.rows.entry(row.into()).or_default().push((column as usize, value));
    }
}
