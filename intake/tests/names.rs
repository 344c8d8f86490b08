//! How a file's name decides what becomes of it.

use counterfoil_intake::Compression::{Gzip, Zstandard};
use counterfoil_intake::Format::{self, Compressed, Tar, Text, Unreadable, Zip};
use counterfoil_intake::Obstacle::{DatabaseDump, Ending, Nested, Packing};
use counterfoil_intake::Treatment::{self, Ignore, Skip, Take};

#[test]
fn in_a_folder() {
    let cases: [(Treatment, &[&str]); 13] = [
        (Take(Text), &["a.json", "b/A.JSONL", "a.ndjson", "a.csv", "a.tsv", "a.2026.11.json", "a.zip.json"]),
        (Take(Text), &["a.jsonl.1", "a.jsonl.2026-11-24", "a.csv-20261124", "a.jsonl.2026-11-24T06:00Z"]),
        (Take(Compressed(Gzip)), &["a.jsonl.gz", "a.JSONL.2.GZ", "a.csv-20261124.gz", "a.jsonl.gz.1", "day.gz"]),
        (Take(Compressed(Zstandard)), &["a.jsonl.zst", "a.log.ZST"]),
        (Take(Zip), &["q.zip", "q.json.ZIP"]),
        (Take(Tar(None)), &["q.tar"]),
        (Take(Tar(Some(Gzip))), &["q.tar.gz", "q.TGZ"]),
        (Take(Tar(Some(Zstandard))), &["q.tar.zst", "q.tzst"]),
        (Take(Unreadable(Packing)), &["a.jsonl.xz", "a.7z", "a.RAR", "a.tar.bz2", "a.parquet.gz", "a.7z.001"]),
        (Take(Unreadable(Ending)), &["a.csv.bak", "a.json~", "a.jsonl.1.lz4", "a.csv.bak.gz", "q.zip.gpg"]),
        (Take(Unreadable(Nested)), &["a.jsonl.gz.gz", "q.zip.gz", "q.tgz.zst"]),
        (
            Skip,
            &[
                "README",
                "README.md",
                "json",
                "a.json/notes",
                "q.zip.sha256",
                "a.json:Zone.Identifier",
                "~$a.csv",
                ".~lock.a.csv#",
                ".a.json.swp",
                "a.csv.asc",
                "app.log.1",
                "v1.2_json_notes.txt",
                "__MACOSX/a.json",
            ],
        ),
        (Ignore, &["._a.json", "b/.DS_Store", "__MACOSX/b/._a.json", "b\\Thumbs.db"]),
    ];
    for (treatment, paths) in cases {
        for path in paths {
            assert_eq!(Treatment::in_folder(path), treatment, "{path}");
        }
    }
    assert_eq!(Treatment::in_folder("all.dump"), Take(Unreadable(DatabaseDump)));
}

#[test]
fn a_file_that_the_user_chose_is_text_unless_it_is_packed() {
    for path in ["record", "a.txt", "a.csv.bak", "all.dump", "._a.json", "/dev/fd/63"] {
        assert_eq!(Format::of_named_file(path), Text, "{path}");
    }
    assert_eq!(Format::of_named_file("a.csv.bak.gz"), Compressed(Gzip));
    assert_eq!(Format::of_named_file("../q.tar.gz"), Tar(Some(Gzip)));
    assert_eq!(Format::of_named_file("a.jsonl.xz"), Unreadable(Packing));
}
