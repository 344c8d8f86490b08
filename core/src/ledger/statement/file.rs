//! A statement before its columns are known. Only the names that a caller asks for tell its header from its titles.

use crate::error::Error;
use crate::input::binary::BinaryFormat;
use crate::ledger::statement::cell::{MAX_STATEMENT_BYTES, Sheet};
use crate::ledger::statement::csv_text::CsvText;
use crate::ledger::statement::options::{Settings, StatementOptions};

/// What the other system says that it did: one file or several, and how to read them.
///
/// ```
/// let mut options = counterfoil::StatementOptions::default();
/// options.scale.push("amount=0.01".into());
/// let mut statement = counterfoil::ProviderStatement::new(&options)?;
/// statement.add("november.csv", "id,amount\nrfnd_1,5770\n")?;
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ProviderStatement {
    pub(crate) settings: Settings,
    /// Each with its name.
    pub(super) files: Vec<(String, Content)>,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Csv(CsvText),
    Sheets(Vec<Sheet>),
}

impl ProviderStatement {
    /// The most bytes in one file, or in a workbook once it is unpacked.
    pub const MAX_BYTES: usize = MAX_STATEMENT_BYTES;

    /// It has no file yet.
    pub fn new(options: &StatementOptions) -> Result<Self, Error> {
        Ok(Self { settings: Settings::parse(options)?, files: Vec::new() })
    }

    /// One file, with the default options.
    pub fn from_csv(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let mut statement = Self::new(&StatementOptions::default())?;
        statement.add("", file).map(|()| statement)
    }

    /// Adds CSV, or an `.xlsx`, `.xls` or `.ods` workbook. Its content tells which, and `name` is only a label.
    pub fn add(&mut self, name: &str, file: impl AsRef<[u8]>) -> Result<(), Error> {
        let content = self.read(file.as_ref()).map_err(|fault| about_file(name, fault))?;
        self.files.push((name.to_owned(), content));
        Ok(())
    }

    fn read(&self, file: &[u8]) -> Result<Content, String> {
        let other = |what: &str| Err(format!("the statement is {what}. Download it as CSV, .xlsx, .xls or .ods"));
        match BinaryFormat::of(file) {
            _ if file.len() > Self::MAX_BYTES => Err(format!("the statement is larger than {} bytes", Self::MAX_BYTES)),
            Some(BinaryFormat::Zip | BinaryFormat::OfficeDocument) => read_workbook(file).map(Content::Sheets),
            Some(BinaryFormat::Other(what)) => other(what),
            Some(_) => other("an archive"),
            // Some banks call a web page `.xls`.
            None if is_markup(file) => other("HTML or XML"),
            None => CsvText::decode(file, self.settings.encoding).map(Content::Csv),
        }
    }
}

pub(super) fn about_file(name: &str, fault: impl std::fmt::Display) -> Error {
    Error::InvalidOption(if name.is_empty() { fault.to_string() } else { format!("{name}: {fault}") })
}

fn is_markup(file: &[u8]) -> bool {
    let start = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let opens_with = |tag: &&str| start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
    ["<?xml", "<!doctype", "<html", "<table"].iter().any(opens_with)
}

#[cfg(feature = "statements")]
fn read_workbook(file: &[u8]) -> Result<Vec<Sheet>, String> {
    crate::ledger::statement::workbook::sheets::read(file)
}

#[cfg(not(feature = "statements"))]
fn read_workbook(_: &[u8]) -> Result<Vec<Sheet>, String> {
    Err("the statement is a workbook, which needs the crate's feature `statements`".into())
}
