//! Evidence as database tools, logs and pipes deliver it, and input that holds none.
#![cfg(all(feature = "audit", feature = "sign"))]
#![allow(clippy::unwrap_used, clippy::unreachable, reason = "test helpers")]

mod support;

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use counterfoil::input::{Container, Damage};
use counterfoil::results::Source;
use counterfoil::sign::{self, Generation, SigningKey};
use counterfoil::*;
use serde_json::{Value, json};
use support::{case_file, example, example_verifier};

fn key() -> SigningKey {
    SigningKey::ed25519("default", &[7; 32])
}

fn verifier() -> Verifier {
    Verifier::new(Keys::parse(key().public_key_pem()).unwrap(), Options::default()).unwrap()
}

/// One word for each report: `valid`, or its first code.
fn outcomes(reports: &[Report]) -> String {
    let first_error =
        |report: &Report| report.findings.iter().find(|it| it.severity == Severity::Error).map(|it| it.code);
    let word = |report: &Report| first_error(report).map_or("valid", Code::as_str);
    reports.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The row of a caller's event whose `principalId` was signed as one thing and stored as another.
fn caller_row(signed: Option<Value>, stored: Value) -> Value {
    let mut event = json!({"type": "caller.rejected", "occurredAt": "2026-10-05T09:00:00.000Z", "route": "/execute"});
    event.as_object_mut().unwrap().extend(signed.map(|value| ("principalId".to_owned(), value)));
    let sealed: Value = sign::seal_audit_event(event.to_string(), &key()).unwrap().parse().unwrap();
    json!({
        "id": 1, "type": "caller.rejected", "occurred_at": "2026-10-05 09:00:00+00", "route": "/execute",
        "principal_id": stored, "reason": null, "signature_json": sealed["signature"],
    })
}

fn plain_row() -> Value {
    caller_row(None, Value::Null)
}

#[test]
fn a_principal_is_what_was_signed_and_nothing_near_it() {
    for (signed, stored, expected) in [
        (json!(null), json!(null), "valid"),
        (json!(7), json!("7"), "valid"),
        (json!(1e21), json!("1e+21"), "valid"),
        (json!(true), json!("true"), "valid"),
        (json!({"a": 1}), json!(r#"{"a":1}"#), "valid"),
        (json!(7), json!("7.0"), "signature_invalid"),
        (json!(7), json!(null), "signature_invalid"),
        (json!(null), json!("null"), "signature_invalid"),
        (json!("a"), json!("\"a\""), "signature_invalid"),
    ] {
        let report = verifier().verify(caller_row(Some(signed.clone()), stored.clone()).to_string());
        assert_eq!(outcomes(std::slice::from_ref(&report)), expected, "{signed} stored as {stored}");
        assert_eq!(
            report.get("/principalId").map(|json| json.parse::<Value>().unwrap()),
            report.valid.then_some(signed)
        );
    }
}

#[test]
fn a_word_for_null_does_not_swallow_a_callers_text() {
    let csv = |row: Value, principal: &str, null: &str| {
        let signature = row["signature_json"].to_string().replace('"', "\"\"");
        format!(
            "type,occurred_at,route,principal_id,reason,signature_json\n\
             caller.rejected,2026-10-05 09:00:00 UTC,/execute,{principal},{null},\"{signature}\"\n"
        )
    };
    let signed_as = |text: &str| caller_row(Some(json!(text)), Value::Null);
    for null in ["NULL", "null", "(null)", "\\N"] {
        for (file, expected) in [
            (csv(plain_row(), null, null), "valid"),
            (csv(signed_as(""), "", null), "valid"),
            (csv(signed_as(null), &format!("\"{null}\""), null), "valid"),
            (csv(signed_as(null), null, ""), "valid"),
            (csv(plain_row(), &format!("\"{null}\""), null), "signature_invalid"),
        ] {
            assert_eq!(outcomes(&verifier().verify_all(&file)), expected, "{file}");
        }
    }
    assert_eq!(outcomes(&verifier().verify_all(csv(signed_as("null"), "null", "\\N"))), "valid");
}

#[test]
fn rows_under_a_label_are_read_at_any_size_and_nothing_beside_them_passes() {
    let row = plain_row();
    for (file, expected) in [
        (format!(r#"{{"caller_audit_events": [{row},{row}]}}"#), "valid valid"),
        (format!("{{\n\t\"select \\\"x\\\"\": [\n\t{row:#}\n]}}\n"), "valid"),
        (format!(r#"{{"execution_intents": [], "rows": [{row}]}}{row}"#), "valid valid"),
        (format!(r#"{{"rows": [{row}], "more": {row}}}"#), "valid malformed_json"),
        (format!(r#"{{"rows": [{row}]"#), "valid malformed_json"),
        (format!("{{\"rows\": [{row}]\n{row}\n[{row}]"), "valid malformed_json valid valid"),
        (format!("{{\"rows\": [{row}]\n[{row}]"), "valid malformed_json valid"),
        (format!("{{\"rows\": [{row}],\n{row}"), "valid malformed_json valid"),
        (format!(r#"{{"rows": [{row},"#), "valid malformed_json"),
        (format!(r#"{{"rows": [{row}], "none": [], "more": [{row}]}}"#), "valid valid"),
        (format!(r#"{{"none": [], "more": {row}}}"#), "unknown_format"),
        (r#"{"rows": [{"a": 1}]}"#.to_owned(), "unknown_format"),
    ] {
        assert_eq!(outcomes(&verifier().verify_all(&file)), expected, "{file}");
    }
    let mut options = Options::default();
    options.limits.max_record_bytes = row.to_string().len();
    let verifier = Verifier::new(Keys::parse(key().public_key_pem()).unwrap(), options).unwrap();
    assert_eq!(outcomes(&verifier.verify_all(format!(r#"{{"rows": [{row},{row},{row}]}}"#))), "valid valid valid");
}

#[test]
fn evidence_beside_a_list_of_intents_is_not_passed_over() {
    let (row, intent) = (plain_row(), json!({"intent": example("intent.json").parse::<Value>().unwrap()}));
    for (file, expected) in [
        (json!({"intents": [], "other": row}), "unknown_format"),
        (json!({"intents": [intent], "other": [0, row]}), "unknown_format valid"),
        (json!({"intents": [intent], "other": {"rows": [row]}}), "unknown_format valid"),
        (json!({"intents": [intent], "other": {"page": [1]}}), "valid"),
    ] {
        assert_eq!(outcomes(&example_verifier(Options::default()).verify_all(file.to_string())), expected, "{file}");
    }
}

#[test]
fn rows_in_the_text_format_of_copy_are_unescaped() {
    let file = |signed: &str, cell: &str| {
        let signature = &caller_row(Some(json!(signed)), Value::Null)["signature_json"];
        format!(
            "type\toccurred_at\troute\tprincipal_id\treason\tsignature_json\n\
             caller.rejected\t2026-10-05 09:00:00+00\t/execute\t{cell}\t\\N\t{signature}\n"
        )
    };
    for (signed, cell, expected) in [
        ("a\\b\t\r\n\u{8}\u{b}\u{c}", r"a\\b\t\r\n\b\v\f", "valid"),
        (r"\N", r"\\N", "valid"),
        (r"corp\nina", r"corp\nina", "valid"),
        ("ax", r"a\x", "signature_invalid"),
    ] {
        assert_eq!(outcomes(&verifier().verify_all(file(signed, cell))), expected, "{cell}");
    }
}

#[test]
fn a_row_with_other_delimiters_is_not_a_title() {
    let row = example("day/caller-audit-events.csv").lines().nth(1).unwrap().to_owned();
    let above_header = |line: &str| verifier().verify_all(format!("{line}\ntype\toccurred_at\troute\n"));
    assert_eq!(outcomes(&above_header(&row)), "malformed_record");
    assert!(!outcomes(&above_header("Caller events, October")).contains("malformed_record"));
}

#[test]
fn what_is_not_evidence_is_named_with_its_remedy() {
    let (row, table) = (plain_row(), example("day/caller-audit-events.csv"));
    let in_string = json!(row.to_string());
    let mut record_with_epoch: Value = example("refusal.json").parse().unwrap();
    record_with_epoch["createdAt"] = json!(1_791_190_800_000_u64);
    let epoch = |time: &str| row.to_string().replace("\"2026-10-05 09:00:00+00\"", time);
    for (file, cause) in [
        ("--\n-- PostgreSQL database dump\n--\n".into(), "pg_dump"),
        (b"PGDMP\x01\x0e\xff\xfe".to_vec(), "pg_dump"),
        ("INSERT INTO public.receipts VALUES (1);".into(), "pg_dump"),
        (table.split_once('\n').unwrap().1.into(), "no header"),
        (r#"{"trust_record_id": "r", "transaction_json": {}}"#.into(), "spread over"),
        ("execution_id,business_transaction_id,execution_json,seq\ne,t,{},1\n".into(), "spread over"),
        ("business_transaction_id,created_at,signature_json,transaction_json\nt,1,{},{}\n".into(), "spread over"),
        (format!("2026-10-05 09:00:00,123 INFO {row}").into(), "prefix"),
        (format!("[2026-10-05] INFO {row}").into(), "prefix"),
        (format!("[2026-10-05 09:00:00,123] [INFO] {row}\n").repeat(2).into(), "prefix"),
        (format!("2026-10-05\tINFO\tgateway\taudit\t{row}").into(), "prefix"),
        (format!("2026-10-05,INFO,gateway,audit,{row}").into(), "prefix"),
        (format!("api-1 | {row:#}").into(), "prefix"),
        (format!("1\tcaller.rejected\t2026-10-05\t/execute\t{}", row["signature_json"]).into(), "no header"),
        (r#"{"rows": [{"transaction_json": {}}]}"#.into(), "spread over"),
        (json!({"events": [{"message": in_string}]}).to_string().into(), "inside a string"),
        (json!({"error": null, "body": in_string}).to_string().into(), "inside a string"),
        (format!("time,message\n1,\"{}\"", row.to_string().replace('"', "\"\"")).into(), "inside a string"),
        (table.replace(",2026", ", 2026").into(), "starts with a space"),
        (record_with_epoch.to_string().into(), "epoch"),
        (b"\x1f\x8b\x08\0\xff".to_vec(), "Unpack it"),
        (b"PK\x03\x04\x14\0".to_vec(), "Unpack it"),
        (example("default.pem").into(), "--key"),
        (r#"{"kty": "OKP", "crv": "Ed25519", "x": ""}"#.into(), "--key"),
        (r#"{"policy_name": "a", "policy_version": "1", "content_json": {}}"#.into(), "--policies"),
        (format!("{in_string}\n{in_string}\n").into(), "inside a string"),
        (json!({"level": "info", "message": in_string}).to_string().into(), "inside a string"),
        (epoch("1791190800000").into(), "epoch"),
        (epoch("\"1791190800.5\"").into(), "epoch"),
    ] {
        let file: Vec<u8> = file;
        let reports = verifier().verify_all(&file);
        let messages: Vec<_> = reports.iter().flat_map(|report| &report.errors).collect();
        assert!(reports.iter().all(|report| !report.valid), "{cause}");
        assert!(messages[0].contains(cause), "{cause}: {messages:?}");
    }
}

#[test]
fn reading_ends_after_too_many_items_that_are_not_evidence() {
    let limit = Limits::default().max_unreadable_items;
    let junk = |item: &str, count: usize| format!("[{}{item}]", format!("{item},").repeat(count - 1));
    assert!(
        verifier().verify_all(junk("0", limit)).iter().all(|report| report.findings[0].code == Code::UnknownFormat)
    );
    for item in ["0", r#"{"intentId":0,"intentHash":0}"#] {
        let reports = verifier().verify_all(junk(item, limit * 20));
        assert_eq!((reports.len(), reports[limit].findings[0].code), (limit + 1, Code::LimitExceeded));
    }
    let audit =
        verifier().audit(&[plain_row().to_string(), "[]".repeat(limit * 20)], &AuditOptions::default()).unwrap();
    assert!(!audit.valid && audit.findings.iter().any(|finding| finding.code == Code::LimitExceeded));
}

#[test]
fn a_table_too_wide_is_refused_once() {
    let commas = ",".repeat(20_000);
    let file = format!("type,occurred_at,route{commas}\n{}", format!("a,1:1,b{commas}\n").repeat(50));
    assert_eq!(outcomes(&verifier().verify_all(file)), "limit_exceeded");
}

struct Breaks(Option<Damage>);

impl Read for Breaks {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |damage| Err(damage.into()))
    }
}

#[test]
fn an_archive_is_listed_whole_and_its_damage_is_a_finding() {
    let (archive, rows) = (Container::new("q.zip"), format!("{}\n{{\"cut", plain_row()));
    archive.absorb(b"abc");
    let cut_short = rows.as_bytes().chain(Breaks(Some(Damage::not_read("it is cut short."))));
    let inputs =
        [Input::new("q.zip!a", cut_short).within(&archive), Input::new("q.zip!b", &b"[]"[..]).within(&archive)];
    let report = verifier().audit_inputs(inputs, &AuditOptions::default()).unwrap();
    let [input] = &report.inputs[..] else { unreachable!("{:?}", report.inputs) };
    assert_eq!((&*input.file, &input.sha256[..8], input.bytes, input.items), ("q.zip", "ba7816bf", 3, 2));
    let found: Vec<_> =
        report.findings.iter().map(|finding| (finding.code, finding.sources.first().map(Source::to_string))).collect();
    assert_eq!(
        found[..2],
        [(Code::FileNotRead, Some("q.zip!a:2".into())), (Code::EmptyInput, Some("q.zip!b:1".into()))]
    );
    assert_eq!((report.verdict, report.counts.valid), (Verdict::Unverifiable, 1));
}

#[test]
fn every_input_or_list_without_items_is_named() {
    let rows = format!("{}\n{{\"intents\": []}}\n[]", plain_row());
    let files = ["", "type,occurred_at,route\n", r#"{"refusal_records": []}"#, &rows, r#"{"rows": []}"#];
    let mut empty = Vec::new();
    let inputs = files.iter().enumerate().map(|(index, file)| Input::new(index.to_string(), file.as_bytes()));
    verifier().verify_inputs(inputs, |reading| {
        if let Reading::Empty(source) = reading {
            empty.push(source.to_string());
        }
        ControlFlow::Continue(())
    });
    assert_eq!(empty, ["0:1", "1:1", "2:1", "3:2", "3:3", "4:1"]);
}

#[test]
fn identical_rows_are_told_apart_by_their_ids_alone() {
    let with_id = |id: u64| plain_row().to_string().replace("\"id\":1", &format!("\"id\":{id}"));
    let file = [with_id(1), with_id(2), with_id(3), with_id(2)].join("\n");
    let listing = verifier().rejections([Input::new("", file.as_bytes())], None, &Filter::default()).unwrap();
    assert_eq!((listing.rows.len(), listing.told_apart_by_row_id), (3, 2));
}

/// A pipe that stays open until its sender is dropped.
struct Pipe(mpsc::Receiver<Vec<u8>>, io::Cursor<Vec<u8>>);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = io::Cursor::new(self.0.recv().unwrap_or_default());
        }
        self.1.read(buffer)
    }
}

#[test]
fn a_live_pipe_reports_what_has_arrived_wherever_a_line_is_torn() {
    let good = canonicalize(example("refusal.json")).unwrap();
    let table = example("day/policy-approvals.csv");
    let torn =
        (1..good.len()).filter(|&cut| !good.is_char_boundary(cut) || !good.as_bytes()[cut - 1].is_ascii_alphanumeric());
    let mut feeds: Vec<(String, usize)> = torn
        .map(|cut| {
            // Where a value is due, the next line could be that value, until the one after it comes.
            let is_in_list = good[..cut].rfind('[') > good[..cut].rfind(']');
            let lines =
                if good[..cut].ends_with([':', '[']) || is_in_list && good[..cut].ends_with(',') { 2 } else { 1 };
            (format!("{good}\n{}\n{}", &good[..cut], format!("{good}\n").repeat(lines)), 2 + lines)
        })
        .collect();
    feeds.push((format!("{table}half a row,\"with\na break"), 3));
    for (feed, expected) in feeds {
        let ((send, receive), (tell, told)) = (mpsc::channel(), mpsc::channel());
        send.send(feed.clone().into_bytes()).unwrap();
        std::thread::spawn(move || {
            let input = Input::new("-", Pipe(receive, io::Cursor::default())).live();
            example_verifier(Options::default()).verify_inputs([input], |reading| {
                if tell.send(reading.into_report()).is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        });
        let arrived = std::iter::from_fn(|| told.recv_timeout(Duration::from_secs(30)).ok()).take(expected);
        let reports: Vec<Report> = arrived.map(Option::unwrap).collect();
        assert!(reports.len() == expected && reports[expected - 1].valid, "{feed}\n{}", outcomes(&reports));
    }
}

#[test]
fn a_live_pipe_gives_the_reports_of_a_file_however_it_is_chopped() {
    let rows = format!(r#"{{"rows": [{0}, {0}]}} [{0},0]"#, plain_row());
    for file in [example("day/caller-audit-events.csv"), example("day/policy-approvals.csv").repeat(2), rows] {
        for size in [1, 7, 500] {
            let (send, receive) = mpsc::channel();
            file.as_bytes().chunks(size).for_each(|chunk| send.send(chunk.to_vec()).unwrap());
            drop(send);
            let (verifier, mut reports) = (example_verifier(Options::default()), Vec::new());
            verifier.verify_inputs([Input::new("", Pipe(receive, io::Cursor::default())).live()], |reading| {
                reports.extend(reading.into_report());
                ControlFlow::Continue(())
            });
            assert_eq!(reports, verifier.verify_all(&file));
        }
    }
}

#[test]
fn only_a_collected_record_is_restored() {
    let body = json!({
        "trustRecordId": "r", "transaction": {"policy": {"contentHash": "c"}}, "overrides": [], "executions": [],
        "createdAt": "2026-10-05T09:00:00.000Z", "updatedAt": "2026-10-05T09:00:00.000Z",
    });
    for generation in [Generation::C, Generation::D, Generation::E] {
        let mut stored: Value =
            sign::seal_trust_record(body.to_string(), generation, &[&key()]).unwrap().parse().unwrap();
        stored.as_object_mut().unwrap().retain(|name, _| name != "overrides" && name != "evidenceAnchor");
        stored["updatedAt"] = json!("2026-10-06T00:00:00.000Z");
        let collected =
            |record: &Value| json!({"collected": "counterfoil-collect/1", "trustRecord": record}).to_string();

        let report = verifier().verify(collected(&stored));
        assert!(
            report.valid && report.findings.iter().any(|finding| finding.code == Code::RecordRestored),
            "{report:?}"
        );
        assert!(report.unsigned.contains(&"/trustRecord/updatedAt".to_owned()));
        assert_eq!(report.get("/updatedAt"), report.get("/createdAt"));
        assert!(!verifier().verify(stored.to_string()).valid);
        assert!(!verifier().verify(json!({"trustRecord": stored}).to_string()).valid);
        stored["trustRecordId"] = json!("another");
        assert_eq!(verifier().verify(collected(&stored)).verdict, Verdict::Invalid);
    }
}

#[test]
fn a_collected_record_of_generation_b_rests_on_both_of_its_other_signatures() {
    let verifier = Verifier::new(Keys::parse(case_file("keys/keys.json")).unwrap(), Options::default()).unwrap();
    let mut stored: Value = serde_json::from_slice(&case_file("records/generation-b.json")).unwrap();
    stored.as_object_mut().unwrap().remove("signature");
    let outcome_with = |member: &str, value: Value| {
        let mut record = stored.clone();
        record[member] = value;
        outcomes(&[verifier.verify(json!({"collected": "counterfoil-collect/1", "trustRecord": record}).to_string())])
    };
    assert_eq!(outcome_with("overrides", json!([])), "valid");
    assert_eq!(outcome_with("trustRecordId", json!("another")), "hash_mismatch");
    assert_eq!(outcome_with("signatures", json!([stored["signatures"][0]])), "hybrid_required");
    assert_eq!(outcome_with("signatures", json!([])), "unsigned");
    assert_eq!(outcomes(&[verifier.verify(stored.to_string())]), "unsigned");
}
