//! Stamps that were changed. `tests/cli/timestamps.test.mjs` has those that an authority made wrongly.
#![cfg(feature = "timestamps")]
#![allow(clippy::unwrap_used, reason = "test helpers")]

use std::io::Write;
use std::ops::Range;

use counterfoil::{TimestampCheck, TimestampRoots, verify_timestamp};
use der::{AnyRef, Decode, Reader, SliceReader};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../examples/timestamp/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Where an element lies, given its position at each level.
fn place_of(stamp: &[u8], path: &[usize]) -> Range<usize> {
    let element = path.iter().fold(stamp, |outer, &position| {
        let mut inner = SliceReader::new(AnyRef::from_der(outer).unwrap().value()).unwrap();
        std::iter::repeat_with(|| inner.tlv_bytes().unwrap()).nth(position).unwrap()
    });
    let start = element.as_ptr().addr() - stamp.as_ptr().addr();
    start..start + element.len()
}

#[test]
fn no_changed_byte_of_a_signed_part_passes_and_no_other_changes_the_report() {
    let (data, roots) = (sample("export.txt"), TimestampRoots::parse(sample("root.pem")).unwrap());
    let mut random = fastrand::Rng::with_seed(3161);
    for stamp in ["export.txt.tsr", "second.tsr"].map(sample) {
        let genuine = verify_timestamp(&stamp, &data[..], &roots).unwrap();
        genuine.require_valid().unwrap();
        // What is stated, the certificates, the signed attributes and the signature.
        let signed =
            [&[2][..], &[3], &[4, 0, 3], &[4, 0, 5]].map(|path| place_of(&stamp, &[&[1, 1, 0], path].concat()));
        assert!(signed.iter().map(Range::len).sum::<usize>() * 10 > stamp.len() * 8);
        for at in 0..stamp.len() {
            let mut changed = stamp.clone();
            changed[at] ^= 1 << random.u8(..8);
            let report = verify_timestamp(&changed, &data[..], &roots).unwrap();
            let is_signed = signed.iter().any(|part| part.contains(&at));
            assert!(!report.valid || !is_signed && report == genuine, "byte {at} of {}", stamp.len());
            assert!(!verify_timestamp(&stamp[..at], &data[..], &roots).unwrap().valid);
        }
    }
}

#[test]
fn data_may_come_in_pieces_and_must_be_whole() {
    let (data, roots) = (sample("export.txt"), TimestampRoots::parse(sample("root.pem")).unwrap());
    let is_valid = |data: &[u8], roots: &TimestampRoots| {
        let mut check = TimestampCheck::new(&sample("second.tsr"), roots);
        data.chunks(7).for_each(|piece| check.write_all(piece).unwrap());
        check.finish().valid
    };
    assert!(is_valid(&data, &roots));
    assert!(!is_valid(&data[1..], &roots) && !is_valid(&[], &roots) && !is_valid(&data, &TimestampRoots::default()));
}

#[test]
fn a_stamped_file_gives_only_the_bytes_that_were_checked() {
    use std::io::{Read, Seek, SeekFrom, Write};

    let original: Vec<u8> = (0..200_000_u32).map(|number| (number % 251) as u8).collect();
    let open = || {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&original).unwrap();
        let roots = counterfoil::TimestampRoots::default();
        (counterfoil::input::StampedFile::new(file.try_clone().unwrap(), b"", &roots).unwrap(), file)
    };
    let (mut stamped, mut read) = (open().0, Vec::new());
    stamped.seek(SeekFrom::End(-100_000)).unwrap();
    stamped.read_to_end(&mut read).unwrap();
    assert_eq!(read, original[100_000..]);

    for changed_at in [0, 70_000, 199_999, 200_000] {
        let ((mut stamped, mut file), mut read) = (open(), Vec::new());
        file.seek(SeekFrom::Start(changed_at)).unwrap();
        file.write_all(&[255]).unwrap();
        assert!(stamped.read_to_end(&mut read).unwrap_err().to_string().contains("changed"));
        assert!(original.starts_with(&read));
    }
}
