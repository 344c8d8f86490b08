//! DER read in the order received. Real tokens leave their sets unsorted, so nothing may be encoded again.

use der::{AnyRef, Decode, ErrorKind, Reader, SliceReader, Tag};

// An element's first byte.
pub(super) const SEQUENCE: u8 = 0x30;
pub(super) const SET: u8 = 0x31;
pub(super) const BOOLEAN: u8 = 0x01;
pub(super) const INTEGER: u8 = 0x02;
pub(super) const OCTET_STRING: u8 = 0x04;
pub(super) const OBJECT_IDENTIFIER: u8 = 0x06;
pub(super) const GENERALIZED_TIME: u8 = 0x18;
/// Plus the tag's number.
pub(super) const TAGGED_VALUE: u8 = 0x80;
/// Plus the tag's number.
pub(super) const TAGGED_FIELDS: u8 = 0xa0;

/// The elements inside one element.
pub(super) struct Fields<'a>(SliceReader<'a>);

impl<'a> Fields<'a> {
    pub(super) fn of(element: &'a [u8], first_byte: u8) -> der::Result<Self> {
        SliceReader::new(content(element, first_byte)?).map(Self)
    }

    pub(super) fn is_at(&self, first_byte: u8) -> bool {
        self.0.peek_byte() == Some(first_byte)
    }

    pub(super) fn decode<T: Decode<'a, Error = der::Error>>(&mut self) -> der::Result<T> {
        self.0.decode()
    }

    /// The next element, whole.
    pub(super) fn element(&mut self) -> der::Result<&'a [u8]> {
        self.0.tlv_bytes()
    }

    pub(super) fn optional(&mut self, first_byte: u8) -> der::Result<Option<&'a [u8]>> {
        self.is_at(first_byte).then(|| self.element()).transpose()
    }

    pub(super) fn enter(&mut self, first_byte: u8) -> der::Result<Self> {
        Self::of(self.element()?, first_byte)
    }

    pub(super) fn enter_optional(&mut self, first_byte: u8) -> der::Result<Option<Self>> {
        self.is_at(first_byte).then(|| self.enter(first_byte)).transpose()
    }

    pub(super) fn octets(&mut self) -> der::Result<&'a [u8]> {
        content(self.element()?, OCTET_STRING)
    }

    pub(super) fn rest(mut self) -> der::Result<Vec<&'a [u8]>> {
        std::iter::from_fn(|| (!self.0.is_finished()).then(|| self.element())).collect()
    }

    /// An error if any element is left.
    pub(super) fn finish(self) -> der::Result<()> {
        self.0.finish()
    }
}

/// What follows the header of an element, which must have this first byte and nothing after it.
pub(super) fn content(element: &[u8], first_byte: u8) -> der::Result<&[u8]> {
    let value = AnyRef::from_der(element)?.value();
    if element.first() == Some(&first_byte) {
        return Ok(value);
    }
    Err(ErrorKind::TagUnexpected { expected: None, actual: Tag::peek(&SliceReader::new(element)?)? }.into())
}
