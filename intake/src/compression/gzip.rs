//! Every member of a gzip file. Unlike flate2's reader of several members, this allows the padding that `gzip` does.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use crate::fault::require_only_padding;

const FIRST_BYTE_OF_MEMBER: u8 = 0x1f;

pub(super) struct Gzip<R> {
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gzip<R> {
    pub(super) fn new(source: R) -> Self {
        Self { member: Some(GzDecoder::new(source)) }
    }
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            // The decoder checks a member's length and checksum before it says that the member has ended.
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                self.member = Some(member);
                return Ok(count);
            }
            let mut rest = member.into_inner();
            if rest.fill_buf()?.first() == Some(&FIRST_BYTE_OF_MEMBER) {
                self.member = Some(GzDecoder::new(rest));
            } else {
                require_only_padding(&mut rest)?;
            }
        }
        Ok(0)
    }
}
