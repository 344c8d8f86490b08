//! The parser: text in, a [`Document`] of spans out.

use crate::code::Code;
use crate::finding::Finding;
use crate::json::containers::Pending;
use crate::json::text::too_large;
use crate::json::value::{Document, Flaw, Member, Node, Tag};
use crate::json::{number, string};

/// Spans are 32 bits wide, and respelling grows text by less than 4.3 times: `1e20,` becomes 21 digits.
const MAX_TEXT_BYTES: usize = 950 << 20;

/// How much text is read between two looks at the memory that parsing has taken.
const BYTES_BETWEEN_CHECKS: usize = 16 << 10;

/// The most that a member needs beside its place in the document: while its object is sorted, or later hashed in part.
const WORKING_BYTES_PER_MEMBER: usize = 48;

impl<'a> Document<'a> {
    /// Parses JSON, refusing repeated keys and ambiguous numbers.
    pub(crate) fn parse(text: &'a str, max_depth: usize) -> Result<Self, Finding> {
        Self::parse_with_flaws(text, max_depth)?.flawless()
    }

    /// Parses JSON, rounding numbers as JavaScript does and refusing repeated keys.
    pub(crate) fn parse_rounding(text: &'a str, max_depth: usize) -> Result<Self, Finding> {
        Parser::new(text, true).parse(max_depth)?.flawless()
    }

    /// Parses JSON that holds several items. The caller must ask each for its [`Value::flaw`].
    pub(crate) fn parse_with_flaws(text: &'a str, max_depth: usize) -> Result<Self, Finding> {
        Parser::new(text, false).parse(max_depth)
    }

    /// [`Document::parse_with_flaws`], which gives up once it has taken `max_memory` bytes beside the text.
    #[cfg(feature = "export")]
    pub(crate) fn parse_within(text: &'a str, max_depth: usize, max_memory: usize) -> Result<Self, Finding> {
        Parser { max_memory, ..Parser::new(text, false) }.parse(max_depth)
    }

    /// The bytes that it holds beside its text.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.elements) + size_of_val(&*self.members) + self.respelled.len()
    }

    pub(crate) fn flawless(self) -> Result<Self, Finding> {
        self.root().flaw().map_or(Ok(self), Err)
    }
}

/// A container that is still open.
struct Open {
    tag: Tag,
    /// Where its children start in the parser's pending list.
    first: usize,
    /// In an object, the key of the value being read.
    key: Node,
}

struct Parser<'a> {
    document: Document<'a>,
    bytes: &'a [u8],
    at: usize,
    rounds_numbers: bool,
    max_memory: usize,
    next_memory_check: usize,
    pending: Pending,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, rounds_numbers: bool) -> Self {
        Self {
            document: Document::empty(text),
            bytes: text.as_bytes(),
            at: 0,
            rounds_numbers,
            max_memory: usize::MAX,
            next_memory_check: BYTES_BETWEEN_CHECKS,
            pending: Pending::new(),
        }
    }

    fn parse(mut self, max_depth: usize) -> Result<Document<'a>, Finding> {
        if self.bytes.len() > MAX_TEXT_BYTES {
            return Err(too_large(MAX_TEXT_BYTES));
        }
        let mut open: Vec<Open> = Vec::with_capacity(16);
        loop {
            if self.at > self.next_memory_check {
                self.check_memory()?;
            }
            let mut node = match self.peek() {
                Some(bracket @ (b'{' | b'[')) => {
                    if open.len() >= max_depth {
                        return Err(too_deep(max_depth));
                    }
                    self.at += 1;
                    let (tag, first) = match bracket {
                        b'{' => (Tag::Object, self.pending.members.len()),
                        _ => (Tag::Array, self.pending.elements.len()),
                    };
                    if self.eat(closer(tag)) {
                        Node::new(tag, 0, 0)
                    } else {
                        let key = if tag == Tag::Object { self.key()? } else { Node::NULL };
                        open.push(Open { tag, first, key });
                        continue;
                    }
                }
                Some(b'"') => self.string()?,
                Some(b'-' | b'0'..=b'9') => self.number()?,
                _ => self.literal()?,
            };
            // Hand the finished value to its container, closing containers until one wants another value.
            loop {
                let Some(container) = open.last_mut() else { return self.finish(node) };
                match container.tag {
                    Tag::Object => self.pending.push_member(&self.document, Member { key: container.key, value: node }),
                    _ => self.pending.elements.push(node),
                }
                if self.eat(b',') {
                    if container.tag == Tag::Object {
                        container.key = self.key()?;
                    }
                    break;
                }
                if !self.eat(closer(container.tag)) {
                    return Err(self.expected("a comma or a closing bracket"));
                }
                node = match container.tag {
                    Tag::Object => self.pending.close_object(&mut self.document, container.first),
                    _ => self.pending.close_array(&mut self.document, container.first),
                };
                open.pop();
            }
        }
    }

    /// What is pending counts twice, since it is copied into the document when its container closes.
    #[cold]
    fn check_memory(&mut self) -> Result<(), Finding> {
        self.next_memory_check = self.at + BYTES_BETWEEN_CHECKS;
        let (elements, members) = (&self.pending.elements, &self.pending.members);
        let parts = [
            self.document.memory(),
            (elements.len() + elements.capacity()).saturating_mul(size_of::<Node>()),
            members.len() * size_of::<Member>(),
            members.capacity().saturating_mul(WORKING_BYTES_PER_MEMBER),
        ];
        if parts.into_iter().fold(0, usize::saturating_add) > self.max_memory { Err(too_dense()) } else { Ok(()) }
    }

    fn finish(mut self, root: Node) -> Result<Document<'a>, Finding> {
        if self.peek().is_some() {
            return Err(self.expected("the end of the input"));
        }
        self.document.root = root;
        Ok(self.document)
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Node, Finding> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a member name in double quotes"));
        }
        let key = self.string()?;
        if self.eat(b':') { Ok(key) } else { Err(self.expected("a colon")) }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Node, Finding> {
        let start = self.at;
        self.at = string::next_special(self.bytes, start + 1);
        if self.bytes.get(self.at) != Some(&b'"') {
            return self.escaped_string(start);
        }
        self.at += 1;
        Ok(Node::new(Tag::String, start, self.at - start))
    }

    #[inline(never)]
    fn escaped_string(&mut self, start: usize) -> Result<Node, Finding> {
        let mut canonical = true;
        loop {
            match &self.bytes[self.at..] {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\' | b'b' | b'f' | b'n' | b'r' | b't', ..] => {}
                [b'\\', b'/', ..] => canonical = false,
                [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(|digit| digit.is_ascii_hexdigit()) => {
                    canonical = false;
                }
                [b'\\', ..] => return Err(self.expected("a valid escape")),
                _ => return Err(self.expected("a closing quote")),
            }
            self.at = string::next_special(self.bytes, self.at + 2);
        }
        self.at += 1;
        if canonical {
            return Ok(Node::new(Tag::String, start, self.at - start));
        }
        let body = &self.document.text[start + 1..self.at - 1];
        Ok(self.document.respell(Tag::String, |out| {
            out.push('"');
            string::write_units(out, string::units(body));
            out.push('"');
        }))
    }

    fn number(&mut self) -> Result<Node, Finding> {
        let start = self.at;
        let (length, canonical) = number::scan(&self.bytes[start..]).ok_or_else(|| self.expected("a number"))?;
        self.at += length;
        let literal = &self.document.text[start..self.at];
        let mut buffer = ryu_js::Buffer::new();
        let respelled = if canonical { literal } else { number::respell(literal, &mut buffer) };
        if canonical || respelled == literal {
            return Ok(Node::new(Tag::Number, start, length));
        }
        let mut node = self.document.respell(Tag::Number, |out| out.push_str(respelled));
        if !self.rounds_numbers && !number::same_value(literal, respelled) {
            node.flaw = Flaw::AmbiguousNumber;
        }
        Ok(node)
    }

    fn literal(&mut self) -> Result<Node, Finding> {
        for (tag, word) in [(Tag::Null, "null"), (Tag::Boolean, "true"), (Tag::Boolean, "false")] {
            if self.bytes[self.at..].starts_with(word.as_bytes()) {
                self.at += word.len();
                return Ok(Node::new(tag, self.at - word.len(), word.len()));
            }
        }
        Err(self.expected("a JSON value"))
    }

    /// The next byte that is not whitespace.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.bytes.get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[cold]
    fn expected(&self, wanted: &str) -> Finding {
        let before = &self.bytes[..self.at];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let column = self.at - memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1) + 1;
        let rest = self.bytes[self.at..].trim_ascii();
        let cause = match rest {
            [] if before.trim_ascii().is_empty() => "It is empty.",
            [] => "It ends early, as a download or a line that was cut short does. Fetch it again.",
            [b'N', b'a', b'N', ..] | [b'I', b'n', b'f', ..] | [b'-', b'I', b'n', b'f', ..] => {
                "JSON has no NaN or Infinity."
            }
            [b'#' | b'`', ..] | [b'/', b'/' | b'*', ..] => "JSON has no comments or code fences. Remove them.",
            [b'}' | b']', ..] if before.trim_ascii().ends_with(b",") => "JSON has no comma before a closing bracket.",
            [0, ..] => "UTF-16 is read only with a byte-order mark. Save it as UTF-8.",
            _ if before.trim_ascii().is_empty() => "It does not start as JSON does.",
            _ => "Fetch it again, and keep the bytes as received.",
        };
        let message = format!("the item is not JSON: expected {wanted} at its line {line}, column {column}. {cause}");
        Finding::error(Code::MalformedJson, "", message)
    }
}

fn closer(tag: Tag) -> u8 {
    if tag == Tag::Object { b'}' } else { b']' }
}

fn too_dense() -> Finding {
    let message = "the export has so many tiny values that reading it would take several times its size in memory. \
                   If that is expected, raise the limit on an export's size: a 32nd of that limit is always allowed.";
    Finding::error(Code::LimitExceeded, "", message)
}

fn too_deep(max_depth: usize) -> Finding {
    let message = format!("the item is nested more than {max_depth} levels deep. Raise the limit if that is expected.");
    Finding::error(Code::LimitExceeded, "", message)
}
