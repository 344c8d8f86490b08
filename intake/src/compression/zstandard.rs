//! Every frame of a Zstandard file. ruzstd decodes one frame, and compares neither its checksum nor its size.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::fault::{Fault, require_only_padding};

/// The decoder holds a frame's window in memory. `zstd` itself stops at the same size.
const MAX_WINDOW_MIB: u64 = 128;
/// An empty block that is marked as the last, and room for a checksum.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

pub(super) struct Zstandard<R> {
    source: R,
    decoder: FrameDecoder,
    place: Place,
    bytes_of_frame: u64,
    /// Given once all that was decoded before it has been read.
    damage: Option<io::Error>,
}

#[derive(PartialEq)]
enum Place {
    Start,
    InFrame,
    AfterFrame,
}

impl<R: BufRead> Zstandard<R> {
    pub(super) fn new(source: R) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(MAX_WINDOW_MIB << 20);
        Self { source, decoder, place: Place::Start, bytes_of_frame: 0, damage: None }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        match self.decoder.reset(&mut self.source) {
            Ok(()) => (self.place, self.bytes_of_frame) = (Place::InFrame, 0),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                let length = u64::from(length);
                if io::copy(&mut self.source.by_ref().take(length), &mut io::sink())? < length {
                    return Err(Fault::cut_short());
                }
                self.place = Place::AfterFrame;
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                return Err(Fault::past_limit(format!(
                    "the file needs a window of over {MAX_WINDOW_MIB} MiB to decompress. If you trust it, unpack it first"
                )));
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::BadMagicNumber(_)))
                if self.place == Place::AfterFrame =>
            {
                return Err(Fault::data_after_end());
            }
            Err(_) => return Err(self.fault_of("a frame's header is not valid")?),
        }
        Ok(())
    }

    fn decode_block(&mut self) -> io::Result<()> {
        if self.decoder.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1)).is_err() {
            self.damage = Some(self.fault_of("a block cannot be decoded")?);
            // The decoder keeps back a whole window until its frame ends, and the items in that deserve their reports.
            self.decoder.decode_blocks(END_OF_FRAME.as_slice(), BlockDecodingStrategy::All).map_err(Fault::damaged)?;
        }
        Ok(())
    }

    /// Stands in for an error of ruzstd's, whose text is a dump of its own types.
    fn fault_of(&mut self, damage: &str) -> io::Result<io::Error> {
        Ok(if self.source.fill_buf()?.is_empty() { Fault::cut_short() } else { Fault::damaged(damage) })
    }

    fn end_frame(&mut self) -> io::Result<()> {
        if let Some(damage) = self.damage.take() {
            return Err(damage);
        }
        let stated_checksum = self.decoder.get_checksum_from_data();
        if stated_checksum.is_some() && stated_checksum != self.decoder.get_calculated_checksum() {
            return Err(Fault::damaged("a frame does not match its checksum"));
        }
        // Zero also stands for a size that is not stated.
        if ![0, self.bytes_of_frame].contains(&self.decoder.content_size()) {
            return Err(Fault::damaged("a frame does not have its stated size"));
        }
        self.place = Place::AfterFrame;
        Ok(())
    }
}

impl<R: BufRead> Read for Zstandard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.place == Place::AfterFrame && matches!(self.source.fill_buf()?, [] | [0, ..]) {
                return require_only_padding(&mut self.source).map(|()| 0);
            } else if self.place != Place::InFrame {
                self.start_frame()?;
            } else if self.decoder.can_collect() > 0 {
                let count = self.decoder.read(buffer)?;
                self.bytes_of_frame += count as u64;
                return Ok(count);
            } else if self.decoder.is_finished() {
                self.end_frame()?;
            } else {
                self.decode_block()?;
            }
        }
    }
}
