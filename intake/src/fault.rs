//! What stops an archive from being read. Decoders carry it as an `io::Error`.

use std::fmt;
use std::io::{self, BufRead, Read};

use counterfoil::Input;
use counterfoil::input::Damage;

#[derive(Debug)]
pub(crate) enum Fault {
    NotRead(String),
    PastLimit(String),
}

impl Fault {
    pub(crate) fn not_read(message: impl Into<String>) -> io::Error {
        io::Error::other(Self::NotRead(message.into()))
    }

    pub(crate) fn past_limit(message: impl Into<String>) -> io::Error {
        io::Error::other(Self::PastLimit(message.into()))
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> io::Error {
        Self::not_read(format!("the archive is cut short or damaged, so it was not read to its end: {cause}"))
    }

    pub(crate) fn cut_short() -> io::Error {
        Self::not_read("the archive is cut short, so some of it is missing")
    }

    pub(crate) fn data_after_end() -> io::Error {
        Self::not_read("there is data after the archive's end, which was not read")
    }

    /// What an error of ours or of a decoder's means.
    pub(crate) fn of(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(fault) => fault,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::of(Self::cut_short()),
            Err(error) => Self::of(Self::damaged(error)),
        }
    }

    pub(crate) fn is_past_limit(error: &io::Error) -> bool {
        matches!(error.get_ref().and_then(|inner| inner.downcast_ref()), Some(Self::PastLimit(_)))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::NotRead(message) | Self::PastLimit(message)) = self;
        formatter.write_str(message)
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Damage {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::NotRead(message) => Self::not_read(message),
            Fault::PastLimit(message) => Self::past_limit(message),
        }
    }
}

/// Reads what follows an archive's end. Tools pad their output with zeros, and anything else may be hidden evidence.
pub(crate) fn require_only_padding(rest: &mut impl BufRead) -> io::Result<()> {
    while let bytes @ [_, ..] = rest.fill_buf()? {
        if bytes.iter().any(|&byte| byte != 0) {
            return Err(Fault::data_after_end());
        }
        let length = bytes.len();
        rest.consume(length);
    }
    Ok(())
}

/// An input that gives `error` in its turn, as for a file that could not be opened.
pub fn failing_input(name: impl Into<String>, error: io::Error) -> Input<'static> {
    Input::new(name, Failing(Some(error)))
}

struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
