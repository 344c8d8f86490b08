//! Seeded property tests of the parser, the canonical writer and verification.
#![allow(clippy::unwrap_used, clippy::expect_used, reason = "test helpers")]

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use counterfoil::{Options, Verdict, canonicalize};
use fastrand::Rng;
use serde_json::{Value, json};
use support::{example, example_verifier};

const TEXT_PIECES: &[&str] = &[
    "a",
    "B",
    "é",
    "😀",
    "～",
    "\u{e000}",
    "\u{2028}",
    "\u{7f}",
    " ",
    "/",
    "\\/",
    "\\\"",
    "\\\\",
    "\\b",
    "\\f",
    "\\n",
    "\\r",
    "\\t",
    "\\u0000",
    "\\u001F",
    "\\u0041",
    "\\u0031",
    "\\u00e9",
    "\\ud83d",
    "\\uDE00",
    "\\udbff",
    "\\uFF5E",
    "0",
    "1",
    "9",
    "-",
    ".",
    "!",
    "]",
    "__proto__",
    "4294967294",
    "4294967295",
    "429496729",
    "sixteen-letters-",
];
const NUMBERS: &[&str] = &[
    "-0",
    "-0.0e5",
    "1e21",
    "1e20",
    "1E+2",
    "0.000001",
    "1e-7",
    "9007199254740993",
    "1e999",
    "-1e999",
    "1e-999",
    "5e-324",
    "2.4703282292062327e-324",
    "1.7976931348623159e308",
    "999999999999999",
    "9999999999999999",
    "123456789012345678901234567890",
];

fn blank(random: &mut Rng) -> &'static str {
    ["", "", "", " ", "\t", " \r "][random.usize(..6)]
}

fn random_string(random: &mut Rng) -> String {
    format!(
        "\"{}\"",
        (0..random.usize(..4)).map(|_| TEXT_PIECES[random.usize(..TEXT_PIECES.len())]).collect::<String>()
    )
}

fn random_json(random: &mut Rng, depth: u32) -> String {
    let value = match random.u32(..if depth == 0 { 6 } else { 10 }) {
        0 => ["null", "true", "false"][random.usize(..3)].to_owned(),
        1 => NUMBERS[random.usize(..NUMBERS.len())].to_owned(),
        2 => format!("{:e}", Some(f64::from_bits(random.u64(..))).filter(|number| number.is_finite()).unwrap_or(0.0)),
        3 => format!("{}.{}e{}", random.i64(..) >> random.u32(..64), random.u32(..), random.i32(-30..30)),
        4 | 5 => random_string(random),
        6 => format!(
            "[{}]",
            (0..random.usize(..4)).map(|_| random_json(random, depth - 1)).collect::<Vec<_>>().join(",")
        ),
        _ => {
            let mut names: Vec<String> = (0..random.usize(..8)).map(|_| random_string(random)).collect();
            names.sort_by_cached_key(|name| canonicalize(name).unwrap());
            names.dedup_by_key(|name| canonicalize(name).unwrap());
            random.shuffle(&mut names);
            let members =
                names.iter().map(|name| format!("{name}{}:{}", blank(random), random_json(random, depth - 1)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }
    };
    format!("{}{value}{}", blank(random), blank(random))
}

/// Node 24 misreads some escaped keys, so `scripts/test` names a Node 20 in `COUNTERFOIL_NODE20`.
#[test]
fn canonical_bytes_are_those_of_node() {
    let mut random = Rng::with_seed(8785);
    let documents: Vec<String> = (0..20_000).map(|_| random_json(&mut random, 3)).collect();
    let script = r#"import { readFileSync } from "node:fs"; import { canonicalize } from "./tests/signer/canonical.mjs";
        console.log(readFileSync(0, "utf8").split("\n").map((line) => canonicalize(JSON.parse(line))).join("\n"));"#;
    let mut node = Command::new(std::env::var_os("COUNTERFOIL_NODE20").unwrap_or("node".into()));
    node.args(["--input-type=module", "-e", script]).current_dir(support::checkout());
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("this test needs Node 20");
    node.stdin.take().unwrap().write_all(documents.join("\n").as_bytes()).unwrap();
    let printed = String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().count(), documents.len());
    for (document, expected) in documents.iter().zip(printed.lines()) {
        assert_eq!(canonicalize(document).unwrap(), expected, "{document}");
    }
}

#[test]
fn damaged_json_is_accepted_exactly_when_a_second_parser_accepts_it() {
    let mut random = Rng::with_seed(8259);
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut characters: Vec<char> = random_json(&mut random, 2).chars().collect();
        let at = random.usize(..characters.len());
        characters.splice(
            at..at + random.usize(..2),
            random.choice(*b"{}[],:\"\\-+.0eu\n\0 ").map(char::from).filter(|_| random.bool()),
        );
        let text: String = characters.into_iter().collect();
        let ours = canonicalize(&text).is_err_and(|error| error.to_string().contains("not JSON"));
        assert_eq!(ours, serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err(), "{text}");
        refused += u32::from(ours);
    }
    assert!(refused > 5000, "{refused}");
}

const SAMPLES: [&str; 9] = [
    "trust-record.json",
    "trust-record-hybrid.json",
    "intent.json",
    "refusal.json",
    "audit-event.json",
    "approval.json",
    "release.json",
    "receipt.json",
    "authorization.json",
];

/// The pointer of every value but the whole.
fn pointers(value: &Value, parent: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(name, child)| (format!("{parent}/{name}"), child)).collect(),
        Value::Array(elements) => {
            elements.iter().enumerate().map(|(at, child)| (format!("{parent}/{at}"), child)).collect()
        }
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(pointer, child)| [pointers(child, &pointer), vec![pointer]].concat()).collect()
}

fn changes(value: &Value) -> Vec<Value> {
    let near = match value {
        Value::String(text) => json!(format!("{text} ")),
        Value::Number(number) => json!(number.as_f64().unwrap() + 1.0),
        Value::Bool(flag) => json!(!flag),
        Value::Array(elements) => json!([&elements[..], &[json!({})]].concat()),
        Value::Object(members) => {
            Value::Object(members.clone().into_iter().chain([("added".into(), json!(1))]).collect())
        }
        Value::Null => json!(""),
    };
    [near, Value::Null, json!([value])].into_iter().filter(|changed| changed != value).collect()
}

#[test]
fn every_change_is_caught_or_lies_in_what_the_report_calls_unsigned() {
    for (sample, deep) in SAMPLES.iter().flat_map(|sample| [(sample, false), (sample, true)]) {
        let mut options = Options::default();
        options.deep = deep;
        let verifier = example_verifier(options);
        let genuine: Value = serde_json::from_str(&example(sample)).unwrap();
        let original = verifier.verify(genuine.to_string());
        assert!(original.valid);
        let mut caught = 0;
        for pointer in pointers(&genuine, "") {
            for change in changes(genuine.pointer(&pointer).unwrap()) {
                let mut altered = genuine.clone();
                *altered.pointer_mut(&pointer).unwrap() = change.clone();
                let report = verifier.verify(altered.to_string());
                let is_listed = |listed: &String| format!("{pointer}/added/").starts_with(&format!("{listed}/"));
                assert!(!report.valid || report.unsigned.iter().any(is_listed), "{sample} {pointer} = {change}");
                assert!(!report.valid || report.signed_content == original.signed_content);
                caught += u32::from(!report.valid);
            }
        }
        assert!(caught >= 20, "{sample}: {caught}");
    }
}

/// The same value with its keys shuffled, blanks between its tokens and some characters escaped.
fn respell(value: &Value, random: &mut Rng) -> String {
    let parts = match value {
        Value::String(text) if random.bool() => {
            return format!("\"{}\"", text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect::<String>());
        }
        Value::Number(number) if random.bool() => return format!("{:e}", number.as_f64().unwrap()),
        Value::Array(elements) => elements.iter().map(|element| respell(element, random)).collect(),
        Value::Object(members) => {
            let member = |(name, value): (&String, _)| {
                format!("{}{}:\n{}", respell(&json!(name), random), blank(random), respell(value, random))
            };
            let mut members: Vec<String> = members.iter().map(member).collect();
            random.shuffle(&mut members);
            members
        }
        _ => return value.to_string(),
    };
    let (open, close) = if value.is_array() { ("[", "]") } else { ("{", "}") };
    format!("{open}{}{}{close}", parts.join([",", "\r\n,", ",\n"][random.usize(..3)]), blank(random))
}

#[test]
fn spelling_whitespace_and_key_order_change_nothing() {
    let (verifier, mut random) = (example_verifier(Options::default()), Rng::with_seed(7493));
    for sample in SAMPLES {
        let clean = verifier.verify(example(sample));
        let value: Value = serde_json::from_str(&example(sample)).unwrap();
        let copies: Vec<String> = (0..25).map(|_| respell(&value, &mut random)).collect();
        assert!(copies.iter().all(|copy| verifier.verify(copy) == clean), "{sample}");
        for file in [copies.concat(), copies.join("\n"), format!("[{}]", copies.join(",\n"))] {
            let verdicts: Vec<Verdict> = verifier.verify_all(file).iter().map(|report| report.verdict).collect();
            assert_eq!(verdicts, [Verdict::Valid; 25], "{sample}");
        }
    }
}
