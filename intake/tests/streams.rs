//! What only a caller of the library can do to an archive. The command's tests try archives from real tools.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;

use counterfoil::{Code, Input, Keys, Options, Reading, Verifier};
use counterfoil_intake::{Digests, Format, Inputs, Intake, IntakeOptions};
use flate2::write::GzEncoder;

const CONTENT: &[u8] = b"{}\n{}\n";

#[cfg(test)]
fn archives() -> [(&'static str, Vec<u8>); 5] {
    let mut tar = tar::Builder::new(Vec::new());
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["a.jsonl", "b.jsonl"] {
        let mut header = tar::Header::new_ustar();
        header.set_size(CONTENT.len() as u64);
        // macOS writes attributes that hold any bytes.
        tar.append_pax_extensions([("SCHILY.xattr.com.apple.provenance", b"\x01\n\0".as_slice())]).unwrap();
        tar.append_data(&mut header, name, CONTENT).unwrap();
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(CONTENT).unwrap();
    }
    let tar = tar.into_inner().unwrap();
    let gzip = |bytes: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let zstandard = ruzstd::encoding::compress_to_vec(&*CONTENT.repeat(2), ruzstd::encoding::CompressionLevel::Fastest);
    [
        ("q.gz", gzip(&CONTENT.repeat(2))),
        ("q.zst", zstandard),
        ("q.tgz", gzip(&tar)),
        ("q.tar", tar),
        ("q.zip", zip.finish().unwrap().into_inner()),
    ]
}

fn inputs(name: &str, file: impl Read + Seek + Send + 'static) -> Inputs {
    Intake::new(IntakeOptions::default()).inputs(name, Format::of_named_file(name), file, Digests::Wanted)
}

/// For each report whether it says `file_not_read`, and for each read error its message.
#[cfg(test)]
fn outcomes(inputs: impl IntoIterator<Item = Input<'static>, IntoIter: Send>) -> Vec<Result<bool, String>> {
    let mut outcomes = Vec::new();
    Verifier::new(Keys::default(), Options::default()).unwrap().verify_inputs(inputs, |reading| {
        match reading {
            Reading::Report(report) => {
                outcomes.push(Ok(report.findings.iter().any(|finding| finding.code == Code::FileNotRead)))
            }
            Reading::Unreadable(error) => outcomes.push(Err(error.to_string())),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    outcomes
}

#[test]
fn an_archive_cut_at_any_byte_is_a_finding() {
    for (name, bytes) in archives() {
        assert_eq!(outcomes(inputs(name, Cursor::new(bytes.clone()))), vec![Ok(false); 4], "{name}");
        for length in 0..bytes.len() {
            let outcomes = outcomes(inputs(name, Cursor::new(bytes[..length].to_vec())));
            assert_eq!(outcomes.last(), Some(&Ok(true)), "{name} cut to {length} bytes");
        }
    }
}

struct FailingDisk(Cursor<Vec<u8>>);

impl Read for FailingDisk {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() >= 12 { Err(io::Error::other("bad sector")) } else { (&mut self.0).take(4).read(buffer) }
    }
}

impl Seek for FailingDisk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_failing_disk_is_a_read_error_and_not_a_finding() {
    for (name, bytes) in archives() {
        let outcomes = outcomes(inputs(name, FailingDisk(Cursor::new(bytes))));
        assert_eq!(outcomes[0], Err(format!("cannot read {name}: bad sector")));
    }
}

#[test]
fn members_read_out_of_turn_are_errors_and_not_empty() {
    for (name, bytes) in archives().into_iter().skip(2) {
        let outcomes = outcomes(inputs(name, Cursor::new(bytes)).collect::<Vec<_>>());
        assert!(matches!(outcomes.as_slice(), [Err(_), Err(_)]), "{name}: {outcomes:?}");
    }
}
