//! JSON in which text from evidence stays text.

use std::io::{self, Write};

use counterfoil::plain_text::is_hidden;
use serde::Serialize;

/// `value` as JSON and a line break: compact, or indented for a document that people also read.
pub fn write_json(out: &mut impl Write, value: &impl Serialize, indented: bool) -> io::Result<()> {
    let mut escaping = EscapeHidden(&mut *out);
    match indented {
        true => serde_json::to_writer_pretty(&mut escaping, value)?,
        false => escaping.write_all(&serde_json::to_vec(value)?)?,
    }
    out.write_all(b"\n")
}

/// JSON allows every hidden character from DEL on unescaped. `serde_json` only ever writes whole characters.
struct EscapeHidden<W>(W);

impl<W: Write> Write for EscapeHidden<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().fold(0, |highest, &byte| byte.max(highest)) < 0x7f {
            return self.0.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).chars() {
            if character > ' ' && is_hidden(character) {
                character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
            } else {
                write!(self.0, "{character}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
