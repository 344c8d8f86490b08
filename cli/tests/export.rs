//! `counterfoil export` and `counterfoil bundle`, run as a reviewer runs them.
#![allow(clippy::unwrap_used, reason = "test helpers")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use counterfoil::sign::{Recorder, SigningKey};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const EXPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/export/export.json");
const KEY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/export/key.pem");
const APPLICATION: &str = "0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30";
const ORCHESTRATION: &str = "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352";

fn status_and_text(output: Output) -> (i32, String) {
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn run(folder: &Path, args: &[&str]) -> (i32, String) {
    status_and_text(Command::new(env!("CARGO_BIN_EXE_counterfoil")).current_dir(folder).args(args).output().unwrap())
}

fn export(folder: &Path, command: &str, [export, key]: [&str; 2], flags: &[&str]) -> (i32, String) {
    run(folder, &[&["export", command, export, key, APPLICATION, ORCHESTRATION], flags].concat())
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn verify_exits_by_verdict_and_refuses_an_oversized_file() {
    let verify = |flags: &[&str]| export(Path::new("."), "verify", [EXPORT, KEY], flags);
    let report: Value = verify(&[]).1.parse().unwrap();
    let root = format!("{}:{}", report["through_revision"], report["chain_root"].as_str().unwrap());
    let (size, zeros) = (read(EXPORT).len(), "0".repeat(64));
    for (flag, value, status, mention) in [
        ("--earlier-root", root, 0, r#""verified": true"#),
        ("--earlier-root", format!("1:{zeros}"), 1, "head_mismatch"),
        ("--earlier-root", zeros.clone(), 2, "through_revision"),
        ("--fingerprint", zeros, 2, "matches no pinned fingerprint"),
        ("--max-export-bytes", size.to_string(), 0, r#""verified": true"#),
        ("--max-export-bytes", (size - 1).to_string(), 1, "limit_exceeded"),
    ] {
        let (found, text) = verify(&[flag, &value]);
        assert!(found == status && text.contains(mention), "{flag} {value}: {found} {text}");
    }
    assert_eq!(export(Path::new("."), "verify", ["absent.json", KEY], &[]).0, 2);
}

#[test]
fn every_form_of_review_holds_content_only_with_the_flag() {
    let folder = tempdir().unwrap();
    for flags in [&[][..], &["--payloads"]] {
        let review = |form: &[&str]| export(folder.path(), "review", [EXPORT, KEY], &[form, flags].concat());
        let ((status, text), (_, json)) = (review(&["--html", "page.html"]), review(&["--json"]));
        assert_eq!((status, &json.parse::<Value>().unwrap()["findings"]), (0, &json!([])));
        for form in [text, json, read(folder.path().join("page.html"))] {
            let shown =
                ["orders.lookup", "escalation", "approval", "orchestration.halted", "bypass", "complete or fresh"];
            assert!(shown.iter().all(|text| form.contains(text)), "{form}");
            assert!(["Settle this ticket", "EUR"].iter().all(|text| form.contains(text) != flags.is_empty()), "{form}");
        }
    }
}

#[test]
fn an_altered_export_is_not_reviewed_and_an_input_is_not_overwritten() {
    let folder = tempdir().unwrap();
    let altered = read(EXPORT).replace("Refund approved", "Refund declined");
    fs::write(folder.path().join("e.json"), &altered).unwrap();
    let (status, text) = export(folder.path(), "review", ["e.json", KEY], &["--payloads", "--html", "page.html"]);
    assert_eq!(status, 1);
    for form in [text, read(folder.path().join("page.html"))] {
        assert!(form.contains("hash_mismatch") && !form.contains("declined") && !form.contains("orders.lookup"));
    }
    assert_eq!(export(folder.path(), "review", ["e.json", KEY], &["--html", "./e.json"]).0, 2);
    assert_eq!(read(folder.path().join("e.json")), altered);
}

#[test]
fn text_from_an_export_stays_text() {
    let (folder, key, text) =
        (tempdir().unwrap(), SigningKey::ed25519("", &[1; 32]), "<script>\u{1b}[2J\u{9b}\u{202e}");
    let mut recorder = Recorder::new(APPLICATION, ORCHESTRATION, json!(text).to_string()).unwrap();
    let payload = json!({"role_id": text, "artifact_id": text, "tool": text, text: text});
    for kind in [text, "tool.intent"] {
        let event = json!({
            "type": kind, "actor": "tool", "occurred_at": text, "operator_request_id": text, "payload": payload,
        });
        recorder.append(event.to_string()).unwrap();
    }
    let object = json!({"id": text, "name": text, "successor_context_id": text}).to_string();
    recorder.insert(counterfoil::Collection::Roles, &object).unwrap();
    recorder.insert(counterfoil::Collection::Successions, &object).unwrap();
    fs::write(folder.path().join("e.json"), recorder.seal(&key, "2026-10-05T09:00:00Z", None).unwrap()).unwrap();
    fs::write(folder.path().join("k.pem"), key.public_key_pem()).unwrap();
    let review = |form| export(folder.path(), "review", ["e.json", "k.pem"], &["--payloads", form]);
    let ((status, terminal), (_, json)) = (review("--html=page.html"), review("--json"));
    let page = read(folder.path().join("page.html"));
    assert_eq!(status, 0, "warnings never change the exit status");
    assert_eq!(json.parse::<Value>().unwrap()["timeline"][0]["payload"], payload);
    assert!(!page.contains("<script") && page.contains("script"));
    assert!([terminal, json, page].iter().all(|form| !form.contains(['\u{1b}', '\u{9b}', '\u{202e}'])));
}

/// A new bundle, with the manifest digest and the fingerprint that `create` printed.
fn bundle() -> (TempDir, [String; 2]) {
    let folder = tempdir().unwrap();
    let (status, text) = run(folder.path(), &["bundle", "create", ".", "--key", KEY]);
    assert_eq!(status, 0, "{text}");
    let printed: Vec<_> =
        text.split_whitespace().filter(|word| word.starts_with("sha256:")).map(String::from).collect();
    (folder, printed.try_into().unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn the_procedure_works_as_written_from_a_copied_bundle() {
    let ((made, [digest, fingerprint]), copy) = (bundle(), tempdir().unwrap());
    // Copied without permissions, as an archive may leave it, and by another process so that it can be run at once.
    let mut cp = Command::new("cp");
    assert!(
        cp.args(["-r", "--no-preserve=mode"]).arg(made.path().join(".")).arg(copy.path()).status().unwrap().success()
    );
    drop(made);
    let procedure = read(copy.path().join("PROCEDURE.md"));
    let script: String = procedure.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    let follow = || {
        let variables = [("MANIFEST_DIGEST", &*digest), ("FINGERPRINT", &fingerprint), ("EXPORT", EXPORT)];
        let scope = [("APPLICATION_UUID", APPLICATION), ("ORCHESTRATION_UUID", ORCHESTRATION)];
        let mut shell = Command::new("sh");
        shell.args(["-euc", &script]).current_dir(copy.path()).env_clear().env("PATH", "/usr/bin:/bin");
        status_and_text(shell.envs(variables).envs(scope).output().unwrap())
    };
    let (status, text) = follow();
    assert_eq!((status, text.matches(": OK").count()), (0, 6), "{text}");
    assert_eq!(text.matches(r#""verified": true"#).count(), 1);
    assert!(["Timeline", "projection_mismatch", "copy failed with status 1"].iter().all(|step| text.contains(step)));

    fs::write(copy.path().join("counterfoil"), "#!/bin/sh\necho ran").unwrap();
    let (status, text) = follow();
    assert!(status != 0 && text.contains("counterfoil: FAILED") && !text.contains("ran\n"), "{text}");
}

#[test]
fn a_bundle_says_what_it_was_not_compared_with() {
    let (folder, [digest, fingerprint]) = bundle();
    let verify = |flags: &[&str]| run(folder.path(), &[&["bundle", "verify", "."], flags].concat());
    let (status, text) = verify(&[]);
    assert!(status == 0 && text.matches("not compared").count() == 2 && text.contains(&digest), "{text}");
    let (status, text) = verify(&["--manifest-digest", &digest.to_uppercase(), "--fingerprint", &fingerprint[7..]]);
    assert!(status == 0 && !text.contains("not compared"), "{text}");
    assert_eq!(verify(&["--manifest-digest", &fingerprint]).0, 1);
    assert_eq!(verify(&["--fingerprint", &digest]).0, 1);
    assert_eq!(verify(&["--fingerprint", "abc"]).0, 2);
    assert_eq!(run(folder.path(), &["bundle", "create", ".", "--key", KEY]).0, 2);
    let trust_file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/evidence/trust.json");
    assert_eq!(run(folder.path(), &["bundle", "create", "other", "--key", trust_file]).0, 2);
}

#[test]
fn any_change_to_a_bundle_fails() {
    let (folder, _) = bundle();
    let manifest = read(folder.path().join("manifest.json"));
    let listing = |name| Some(manifest.replace(r#""files": {"#, &format!(r#""files": {{"{name}": "sha256:","#)));
    let other_key = SigningKey::ed25519("", &[1; 32]).public_key_pem();
    for (name, content, mention) in [
        ("PROCEDURE.md", Some(String::new()), "PROCEDURE.md differs"),
        ("export.schema.json", None, "export.schema.json is not in the folder"),
        ("manifest.json", None, "manifest.json is not in the folder"),
        ("notes.txt", Some(String::new()), "notes.txt is not in the manifest"),
        ("trusted-public-key.pem", Some(other_key), "does not name the key"),
        ("manifest.json", listing("../outside"), "../outside is not in the folder"),
        ("manifest.json", listing("PROCEDURE.md"), "named twice"),
        ("manifest.json", Some(manifest.replace("bundle/1", "bundle/2")), "not in the format"),
    ] {
        let path = folder.path().join(name);
        let original = fs::read_to_string(&path).ok();
        let set = |content: Option<String>| content.map_or_else(|| fs::remove_file(&path), |it| fs::write(&path, it));
        set(content).unwrap();
        let (status, text) = run(folder.path(), &["bundle", "verify", "."]);
        assert!(status == 1 && text.contains(mention), "{name}: {text}");
        set(original).unwrap();
    }
    assert_eq!(run(folder.path(), &["bundle", "verify", "."]).0, 0);
    #[cfg(unix)]
    {
        let (link, ordinary) = (folder.path().join("trusted-public-key.pem"), tempdir().unwrap());
        let usual = fs::File::create(ordinary.path().join("file")).unwrap().metadata().unwrap().permissions();
        assert_eq!(link.metadata().unwrap().permissions(), usual);
        fs::remove_file(&link).and_then(|()| std::os::unix::fs::symlink(KEY, &link)).unwrap();
        assert_eq!(run(folder.path(), &["bundle", "verify", "."]).0, 1);
    }
}

#[test]
fn the_schema_takes_the_sample_and_refuses_broken_envelopes() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema: Value = include_str!("../assets/export.schema.json").parse().unwrap();
    assert!(
        counterfoil::Collection::ALL
            .iter()
            .all(|it| schema["properties"]["data"]["properties"][it.as_str()].is_object())
    );
    compiler.enable_format_assertions();
    compiler.add_resource("urn:example:export", schema).unwrap();
    let schema = compiler.compile("urn:example:export", &mut schemas).unwrap();
    let sample: Value = read(EXPORT).parse().unwrap();
    schemas.validate(&sample, schema).unwrap();
    for (object, name, value) in [
        ("", "format", json!("orchestration-export/2")),
        ("", "through_revision", json!(0)),
        ("", "exported_at", json!("yesterday")),
        ("/seal", "note", json!("added")),
        ("/chain/entries/0", "capture", json!("other")),
        ("/data/events/0", "actor", json!("robot")),
        ("/data", "roles", json!([{}])),
    ] {
        let mut broken = sample.clone();
        broken.pointer_mut(object).unwrap()[name] = value;
        assert!(schemas.validate(&broken, schema).is_err(), "{object}/{name}");
    }
}
