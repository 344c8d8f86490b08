//! Files as people have them, whole or damaged.
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use std::io::{self, Read};
use std::ops::ControlFlow;

use counterfoil::{Code, Input, Options, Reading, Report, canonicalize};
use support::{example, example_verifier};

fn line() -> String {
    canonicalize(example("refusal.json")).unwrap()
}

/// One word for each report: `valid`, or its first code.
fn outcomes_with(options: Options, file: impl AsRef<[u8]>) -> String {
    let word = |report: &Report| if report.valid { "valid" } else { report.findings[0].code.as_str() };
    example_verifier(options).verify_all(file).iter().map(word).collect::<Vec<_>>().join(" ")
}

fn outcomes(file: impl AsRef<[u8]>) -> String {
    outcomes_with(Options::default(), file)
}

#[test]
fn a_line_torn_anywhere_costs_only_itself() {
    let good = line().replacen('{', r#"{"note":["a\\\"b",{}],"#, 1);
    for cut in 1..good.len() {
        let (head, tail) = good.split_at(cut);
        assert_eq!(outcomes(format!("{good}\n{head}\n{good}\n{good}\n")), "valid malformed_json valid valid", "{head}");
        assert_eq!(
            outcomes(format!("[{good}, \n {head}\n {good}, \n {good}]")),
            "valid malformed_json valid valid",
            "{head}"
        );
        let between_halves = outcomes(format!("{head}\n{good}\n{tail}\n{good}"));
        assert!(between_halves.ends_with(" valid") && !between_halves.starts_with("valid"), "{head}: {between_halves}");
    }
}

#[test]
fn a_row_torn_anywhere_costs_only_itself() {
    let table = example("day/policy-approvals.csv");
    let [header, row, ..] = table.lines().collect::<Vec<_>>()[..] else { panic!("the sample has rows") };
    for cut in 1..row.rfind(',').unwrap() {
        assert_eq!(
            outcomes(format!("{header}\n{}\n{row}\n{row}\n", &row[..cut])),
            "malformed_record valid valid",
            "{cut}"
        );
    }
}

#[test]
fn a_damaged_array_is_never_all_valid() {
    let good = line();
    for (file, expected) in [
        (format!("[{good},{good}"), "valid valid malformed_json"),
        (format!("[{good},"), "valid malformed_json"),
        (format!("[{good},]"), "valid malformed_json"),
        (format!("[,{good}]"), "malformed_json valid"),
        (format!("[{good}{good}]"), "valid malformed_json valid"),
        (format!("[{good}]]"), "valid malformed_json"),
        (format!("[null,{good},\"a,]\",[{good}]]"), "unknown_format valid unknown_format unknown_format"),
        (format!("[{good}]\n[{good}]\u{feff}{good}"), "valid valid valid"),
        (format!(" row_to_json\n-----\n {good}\n(1 row)\n"), "malformed_json valid malformed_json"),
    ] {
        assert_eq!(outcomes(&file), expected, "{}", file.replace(&good, "GOOD"));
    }
}

#[test]
fn one_flawed_entry_of_a_list_spoils_only_itself() {
    let entry = format!(r#"{{"intent":{},"status":{{"state":"ERRORED"}}}}"#, example("intent.json"));
    let flawed = entry.replacen('{', r#"{"status":1,"#, 1);
    let reports = example_verifier(Options::default())
        .verify_all(format!(r#"{{"intents":[{entry},{flawed},{entry}],"count":3}}"#));
    assert_eq!(reports.iter().map(|report| report.valid).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(reports[0].unsigned, ["/intents/0/intent/signature/signedAt", "/intents/0/status", "/count"]);
    assert_eq!((reports[1].findings[0].code, &*reports[1].findings[0].path), (Code::DuplicateKey, "/intents/1/status"));
    assert_eq!(reports[2].get("/intents/2/intent/target"), reports[2].get("/target"));
    assert_eq!(reports[2].get("/intents/2/status/state"), None);
    assert_eq!(outcomes(format!(r#"{{"intents":[{entry}],"intents":[]}}"#)), "duplicate_key");
}

#[test]
fn the_size_limit_is_exact_and_hides_nothing() {
    let (good, mut options) = (line(), Options::default());
    options.limits.max_record_bytes = good.len();
    for padding in [1, 100_000] {
        let large = good.replacen('{', &format!("{{{}", " ".repeat(padding)), 1);
        for file in
            [format!("{good}\n{large}\n{good}"), format!("[{good},{large},{good}]"), format!("{good}{large}{good}")]
        {
            assert_eq!(outcomes_with(options.clone(), file), "valid limit_exceeded valid");
        }
    }
    let table = example("day/policy-approvals.csv");
    let [header, row, ..] = table.lines().collect::<Vec<_>>()[..] else { panic!("the sample has rows") };
    options.limits.max_record_bytes = row.len();
    for end in ["\n", "\r\n"] {
        let file = [header, row, &format!("{row}0"), row, &format!("{row}0")].join(end);
        assert_eq!(outcomes_with(options.clone(), file), "valid limit_exceeded valid limit_exceeded");
    }
}

#[test]
fn tables_as_spreadsheets_save_them() {
    let table = example("day/policy-approvals.csv");
    let (header, rows) = table.split_once('\n').unwrap();
    // Only the signature, which is the last cell but two, holds commas.
    let with_delimiter = |delimiter: &str| table.replace(", ", "\0").replace(',', delimiter).replace('\0', ", ");
    let quote_all = |line: &str| {
        line.split(';')
            .map(|cell| if cell.starts_with('"') { cell.to_owned() } else { format!("\"{cell}\"") })
            .collect::<Vec<_>>()
            .join(",")
    };
    for file in [
        with_delimiter(";"),
        with_delimiter("\t"),
        format!("sep=;\r\n{}", with_delimiter(";").replace('\n', "\r\n")),
        format!("Approvals, October,,,\n\n{table},,,,,,,,,,,,\n\n"),
        format!("{}\n{rows}", header.to_uppercase().replace(',', ", ").replace('_', " ")),
        format!("{header}\n{table}"),
        table.replace('\n', "\r"),
        table.replace('\n', ",,\n"),
        with_delimiter(";").lines().map(quote_all).collect::<Vec<_>>().join("\n"),
    ] {
        assert_eq!(outcomes(&file), "valid valid valid", "{file}");
    }
    assert_eq!(outcomes(format!("{rows}{header}")), "malformed_record malformed_record malformed_record");
    assert_eq!(outcomes(format!("{table}Total,3\n")), "valid valid valid malformed_record");
    assert_eq!(outcomes([table.as_bytes(), b"\xe9,,,,,,,,,,,,\n"].concat()), "valid valid valid malformed_record");
    let report = &example_verifier(Options::default()).verify_all(table.replace("+00,", ","))[0];
    assert!(report.errors[0].contains("proposed_at is not a timestamp with its offset"), "{report:?}");
}

#[test]
fn a_cell_cannot_smuggle_members_into_a_row() {
    let table = example("day/policy-approvals.csv").replacen(r#"}","#, r#"},""approvedBy"":""x""","#, 1);
    assert_eq!(outcomes(table), "malformed_json valid valid");
}

#[test]
fn a_row_lists_its_unsigned_columns_by_name() {
    let report = &example_verifier(Options::default()).verify_all(example("day/caller-audit-events.csv"))[1];
    assert_eq!(report.unsigned, ["/id", "/inserted_at", "/signature_json/signedAt"]);
    assert_eq!((report.get("/chainPosition").as_deref(), report.get("/id")), (Some("2"), None));
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn threads_keep_the_order_and_go_on_past_an_unreadable_input() {
    let many = format!("{}\nnull\n", line()).repeat(700);
    let run = |threads| {
        let mut options = Options::default();
        options.threads = threads;
        let mut results = Vec::new();
        let inputs =
            [Input::new("first", many.as_bytes().chain(Failing)), Input::new("second", many.as_bytes()).live()];
        example_verifier(options).verify_inputs(inputs, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        results
    };
    let results = run(4);
    assert_eq!(results, run(1));
    let errors: Vec<String> = results
        .iter()
        .filter_map(|result| if let Reading::Unreadable(error) = result { Some(error.to_string()) } else { None })
        .collect();
    assert_eq!(errors, ["cannot read first: the disk is gone"]);
    assert_eq!(results.into_iter().filter_map(Reading::into_report).filter(|report| report.valid).count(), 1400);
}

#[test]
fn an_endless_stream_stops_when_told_to() {
    struct Endless(Vec<u8>, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + count) % self.0.len();
            Ok(count)
        }
    }
    let (mut options, mut seen) = (Options::default(), 0);
    options.threads = 3;
    example_verifier(options).verify_inputs([Input::new("", Endless(line().into(), 0))], |_| {
        seen += 1;
        if seen < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(seen, 10);
}

#[test]
fn hand_edits_are_named() {
    let good = line();
    for (file, cause) in [
        (format!("// from production\n{good}"), "no comments"),
        (format!("```json\n{good}\n```"), "code fences"),
        (format!("{},}}", &good[..good.len() - 1]), "no comma before"),
        (good.replace("18500", "NaN"), "no NaN"),
        (good.chars().flat_map(|character| [character, '\0']).collect(), "byte-order mark"),
    ] {
        let errors = &example_verifier(Options::default()).verify_all(&file)[0].errors;
        assert!(errors[0].contains(cause), "{errors:?}");
    }
}
