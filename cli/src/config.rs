//! `--config FILE`: long flags kept in a TOML file. All that it knows of a flag comes from the flag's definition.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use sha2::{Digest, Sha256};
use toml::{Table, Value};

use crate::files;

/// The flag's name, and its id.
const FLAG: &str = "config";
const MAX_BYTES: usize = 1 << 20;

/// Like the arguments, it belongs to the process.
static SHA256: OnceLock<String> = OnceLock::new();

/// The digest of the file whose flags are in force.
pub fn sha256() -> Option<String> {
    SHA256.get().cloned()
}

/// The same as a line of a result.
pub fn remark() -> Option<String> {
    sha256().map(|digest| format!("Config read: SHA-256 {digest}"))
}

/// The process's arguments, with the flags of the file that `--config` names put ahead of those that were typed.
pub fn arguments(program: &Command) -> anyhow::Result<Vec<OsString>> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    // A required flag may be in the file. The real parse reports every mistake.
    let Ok(matches) = program.clone().ignore_errors(true).try_get_matches_from(&arguments) else {
        return Ok(arguments);
    };
    let (mut command, mut typed, mut first_flag) = (program, &matches, 1);
    while let Some((name, inner)) = typed.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        (command, typed, first_flag) = (subcommand, inner, first_flag + 1);
    }
    if let Ok(Some(path)) = typed.try_get_one::<PathBuf>(FLAG) {
        let bytes = files::read_at_most(path, MAX_BYTES)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let flags = parse(&bytes).and_then(|table| flags(&table, folder, program, command, typed));
        arguments.splice(first_flag..first_flag, flags.with_context(|| format!("cannot use {}", path.display()))?);
        SHA256.get_or_init(|| Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect());
    }
    Ok(arguments)
}

fn parse(bytes: &[u8]) -> anyhow::Result<Table> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not UTF-8, or UTF-16 with a byte-order mark");
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("line {} is not TOML: {}", before.matches('\n').count() + 1, error.message())
    })
}

fn flags(
    table: &Table,
    folder: &Path,
    program: &Command,
    command: &Command,
    typed: &ArgMatches,
) -> anyhow::Result<Vec<OsString>> {
    let mut flags = Vec::new();
    for (key, value) in table {
        ensure!(key != FLAG, "one such file cannot name another");
        let Some(flag) = flag_named(command, key) else {
            ensure!(is_of_any_command(program, key), "{key:?} is not a flag. A key is a long flag, such as fail-on");
            continue;
        };
        let spelled = spell(flag, key, value, folder)?;
        if !gives_way(flag, command, typed) {
            flags.extend(spelled);
        }
    }
    Ok(flags)
}

fn flag_named<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(name))
}

fn is_of_any_command(command: &Command, name: &str) -> bool {
    flag_named(command, name).is_some() || command.get_subcommands().any(|inner| is_of_any_command(inner, name))
}

fn takes_list(flag: &Arg) -> bool {
    matches!(flag.get_action(), ArgAction::Append)
}

/// Whether a typed flag takes the place of this one in the file: itself, or one that cannot be given with a switch.
/// Any other conflict is an error, since dropping a `history` would drop its checks.
fn gives_way(flag: &Arg, command: &Command, typed: &ArgMatches) -> bool {
    let was_typed = |flag: &&Arg| typed.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let excludes = |one: &Arg, other: &Arg| command.get_arg_conflicts_with(one).contains(&other);
    let mut typed_flags = command.get_arguments().filter(was_typed);
    let is_switch = !flag.get_action().takes_values();
    typed_flags.any(|other| {
        other == flag && !takes_list(flag) || is_switch && (excludes(flag, other) || excludes(other, flag))
    })
}

/// A key and its value as arguments.
fn spell(flag: &Arg, key: &str, value: &Value, folder: &Path) -> anyhow::Result<Vec<OsString>> {
    if !flag.get_action().takes_values() {
        let is_on = value.as_bool().with_context(|| format!("{key} takes true or false, with no quotes"))?;
        return Ok(Vec::from_iter(is_on.then(|| format!("--{key}").into())));
    }
    let values = value.as_array().filter(|_| takes_list(flag)).map_or(std::slice::from_ref(value), Vec::as_slice);
    let spell_one = |value: &Value| {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Datetime(time) => time.to_string(),
            _ if takes_list(flag) => bail!("{key} takes a text, a number or a time, or a list of those"),
            _ => bail!("{key} takes one text, number or time"),
        };
        let mut argument = OsString::from(format!("--{key}="));
        argument.push(if takes_path(flag) { path_from(folder, flag, &text) } else { text.into() });
        Ok(argument)
    };
    values.iter().map(spell_one).collect()
}

/// Clap gives every `PathBuf` such a hint.
fn takes_path(flag: &Arg) -> bool {
    matches!(flag.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath)
}

/// Where a flag takes `ID=FILE`, an `=` always ends the id, so no file beside this one can change what it means.
fn path_from(folder: &Path, flag: &Arg, text: &str) -> OsString {
    let takes_id = flag.get_value_names().is_some_and(|names| names.iter().any(|name| name.contains('=')));
    let (id, path) = text.split_at(text.find('=').filter(|_| takes_id).map_or(0, |at| at + 1));
    let mut argument = OsString::from(id);
    argument.push(if matches!(path, "" | "-") { PathBuf::from(path) } else { folder.join(path) });
    argument
}
