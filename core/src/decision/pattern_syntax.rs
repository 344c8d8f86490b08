//! Reads an ECMAScript regular expression that has no flags. Whatever it cannot read exactly, it declines:
//! backreferences, named groups, and most of the lenient syntax of the standard's Annex B.

/// Parmana's newer servers allow 200.
const MAX_UNITS: usize = 1000;
/// Reading and matching a group recurse.
const MAX_NESTING: usize = 24;

/// Inclusive ranges of UTF-16 units.
pub(super) type Ranges = Vec<(u16, u16)>;

const DIGITS: &[(u16, u16)] = &[(0x30, 0x39)];
pub(super) const WORD: &[(u16, u16)] = &[(0x30, 0x39), (0x41, 0x5a), (0x5f, 0x5f), (0x61, 0x7a)];
const LINE_ENDS: &[(u16, u16)] = &[(0xa, 0xa), (0xd, 0xd), (0x2028, 0x2029)];
const SPACES: &[(u16, u16)] = &[
    (0x9, 0xd),
    (0x20, 0x20),
    (0xa0, 0xa0),
    (0x1680, 0x1680),
    (0x2000, 0x200a),
    (0x2028, 0x2029),
    (0x202f, 0x202f),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
    (0xfeff, 0xfeff),
];

#[derive(Debug)]
pub(super) enum Node {
    /// One unit from any of these.
    Unit(Ranges),
    Start,
    End,
    WordBoundary {
        wanted: bool,
    },
    Ahead {
        inner: Box<Node>,
        wanted: bool,
    },
    Behind {
        inner: Box<Node>,
        wanted: bool,
    },
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat {
        inner: Box<Node>,
        least: usize,
        most: usize,
    },
}

pub(super) fn parse(pattern: &[u16]) -> Option<Node> {
    let mut reader = Reader(Some(pattern).filter(|pattern| pattern.len() <= MAX_UNITS)?);
    reader.alternatives(0).filter(|_| reader.0.is_empty())
}

/// What is left of the pattern.
struct Reader<'a>(&'a [u16]);

impl Reader<'_> {
    fn is_at(&self, ascii: &str) -> bool {
        self.0.get(..ascii.len()).is_some_and(|start| start.iter().copied().eq(ascii.encode_utf16()))
    }

    fn takes(&mut self, ascii: &str) -> bool {
        self.is_at(ascii) && self.0.split_off(..ascii.len()).is_some()
    }

    /// The next unit, and the character that it is, if it is one.
    fn next(&mut self) -> Option<(u16, char)> {
        let unit = *self.0.split_off_first()?;
        Some((unit, char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER)))
    }

    fn alternatives(&mut self, depth: usize) -> Option<Node> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.takes("|") {
            let mut terms = Vec::new();
            while !(self.0.is_empty() || self.is_at("|") || self.is_at(")")) {
                terms.push(self.term(depth)?);
            }
            alternatives.push(Node::Sequence(terms));
        }
        Some(Node::Either(alternatives))
    }

    fn group(&mut self, depth: usize) -> Option<Node> {
        (depth < MAX_NESTING).then(|| self.alternatives(depth + 1))?.filter(|_| self.takes(")"))
    }

    fn term(&mut self, depth: usize) -> Option<Node> {
        for (text, wanted) in [("=", true), ("!", false)] {
            if self.takes(&format!("(?{text}")) {
                return Some(Node::Ahead { inner: Box::new(self.group(depth)?), wanted });
            } else if self.takes(&format!("(?<{text}")) {
                return Some(Node::Behind { inner: Box::new(self.group(depth)?), wanted });
            }
        }
        let atom = match self.next()? {
            (_, '^') => return Some(Node::Start),
            (_, '$') => return Some(Node::End),
            (_, '\\') if self.takes("b") => return Some(Node::WordBoundary { wanted: true }),
            (_, '\\') if self.takes("B") => return Some(Node::WordBoundary { wanted: false }),
            (_, '\\') => Node::Unit(self.escape()?),
            (_, '.') => Node::Unit(complement(LINE_ENDS)),
            (_, '[') => Node::Unit(self.class()?),
            (_, '(') => {
                self.takes("?:");
                self.group(depth)?
            }
            (_, '*' | '+' | '?' | '{') => return None,
            (unit, _) => Node::Unit(vec![(unit, unit)]),
        };
        self.repeated(atom)
    }

    fn repeated(&mut self, atom: Node) -> Option<Node> {
        let (least, most) = if self.takes("*") {
            (0, usize::MAX)
        } else if self.takes("+") {
            (1, usize::MAX)
        } else if self.takes("?") {
            (0, 1)
        } else if self.takes("{") {
            self.counts()?
        } else {
            return Some(atom);
        };
        // Laziness changes which match is found, and not whether there is one.
        self.takes("?");
        Some(Node::Repeat { inner: Box::new(atom), least, most })
    }

    fn counts(&mut self) -> Option<(usize, usize)> {
        let least = self.count()?;
        if self.takes(",}") {
            return Some((least, usize::MAX));
        }
        let most = if self.takes(",") { self.count()? } else { least };
        (self.takes("}") && least <= most).then_some((least, most))
    }

    fn count(&mut self) -> Option<usize> {
        let digits = self.0.iter().take_while(|&&unit| contains(DIGITS, unit)).count();
        self.number(digits, 10).map(usize::from)
    }

    fn number(&mut self, digits: usize, radix: u32) -> Option<u16> {
        let text = String::from_utf16(self.0.split_off(..digits)?).ok().filter(|text| !text.starts_with('+'))?;
        u16::from_str_radix(&text, radix).ok()
    }

    fn class(&mut self) -> Option<Ranges> {
        let (is_negated, mut ranges) = (self.takes("^"), Ranges::new());
        while !self.takes("]") {
            let first = self.class_member()?;
            if self.is_at("-]") || !self.takes("-") {
                ranges.extend(first);
                continue;
            }
            let last = self.class_member()?;
            match only_unit(&first).zip(only_unit(&last)) {
                Some((from, to)) => ranges.push((from <= to).then_some((from, to))?),
                // Beside a class such as `\w`, a dash is itself.
                None => ranges.extend([first, vec![(0x2d, 0x2d)], last].concat()),
            }
        }
        Some(if is_negated { complement(&ranges) } else { ranges })
    }

    fn class_member(&mut self) -> Option<Ranges> {
        match self.next()? {
            (_, '\\') if self.takes("b") => Some(vec![(0x8, 0x8)]),
            (_, '\\') => self.escape(),
            (unit, _) => Some(vec![(unit, unit)]),
        }
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Option<Ranges> {
        let unit = match self.next()? {
            (_, 'd') => return Some(DIGITS.to_vec()),
            (_, 'w') => return Some(WORD.to_vec()),
            (_, 's') => return Some(SPACES.to_vec()),
            (_, 'D') => return Some(complement(DIGITS)),
            (_, 'W') => return Some(complement(WORD)),
            (_, 'S') => return Some(complement(SPACES)),
            (_, 't') => 0x9,
            (_, 'n') => 0xa,
            (_, 'v') => 0xb,
            (_, 'f') => 0xc,
            (_, 'r') => 0xd,
            (_, 'x') => self.number(2, 16)?,
            (_, 'u') => self.number(4, 16)?,
            (_, character) if character.is_ascii_alphanumeric() => return None,
            (unit, _) => unit,
        };
        Some(vec![(unit, unit)])
    }
}

pub(super) fn contains(ranges: &[(u16, u16)], unit: u16) -> bool {
    ranges.iter().any(|&(from, to)| from <= unit && unit <= to)
}

fn only_unit(ranges: &[(u16, u16)]) -> Option<u16> {
    if let [(from, to)] = *ranges { (from == to).then_some(from) } else { None }
}

fn complement(ranges: &[(u16, u16)]) -> Ranges {
    let mut sorted = ranges.to_vec();
    sorted.sort_unstable();
    let (mut gaps, mut next) = (Ranges::new(), Some(0));
    for (from, to) in sorted {
        gaps.extend(next.filter(|&next| next < from).map(|next| (next, from - 1)));
        next = next.zip(to.checked_add(1)).map(|(next, after)| next.max(after));
    }
    gaps.extend(next.map(|next| (next, u16::MAX)));
    gaps
}
