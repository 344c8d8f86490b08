//! The types of the options that calls take, from the core's list of them.

use counterfoil::binding::{Call, Described, Form};
use heck::ToLowerCamelCase;

use crate::prose::{self, NOTICE};
use crate::typescript;

/// A call's options but for the limits, which every call takes.
fn own_options(call: Call) -> impl Iterator<Item = Described> {
    call.options().filter(|option| Call::Limits.options().all(|limit| limit.name != option.name))
}

/// `_options.pyi`.
pub fn python() -> String {
    let mut file = format!("# {NOTICE}\n# fmt: off\n");
    file += "from collections.abc import Iterable, Mapping, Sequence\nfrom datetime import date, timedelta\n";
    file += "from typing import Any, TypedDict, type_check_only\n\n";
    file +=
        "from ._arguments import Expect, _PublicKeys, _Text\nfrom ._audit import Policy\nfrom ._types import Heads\n";
    file += &typed_dict("Limits", "TypedDict", Call::Limits.options());
    file += &typed_dict("Options", "Limits", own_options(Call::Verify));
    file += &typed_dict("ChainAuditOptions", "Limits", own_options(Call::ChainAudit));
    file += &typed_dict("AuditOptions", "Limits", own_options(Call::Audit));
    file + &typed_dict("ExportOptions", "Limits", own_options(Call::Export))
}

fn typed_dict(name: &str, base: &str, options: impl Iterator<Item = Described>) -> String {
    let mut class = format!("\n@type_check_only\nclass {name}({base}, total=False):\n");
    for option in options {
        for line in prose::lines(option.about) {
            class += &format!("    # {line}\n");
        }
        class += &format!("    {}: {}\n", option.name, python_annotation(option.form));
    }
    class
}

fn python_annotation(form: Form) -> &'static str {
    match form {
        Form::Flag => "bool",
        Form::Count => "int",
        Form::Text => "str | None",
        Form::Time => "str | date | None",
        Form::Duration => "timedelta | None",
        Form::Texts => "Iterable[str] | None",
        Form::File => "_Text | None",
        Form::Files => "Iterable[_Text] | None",
        Form::Saved => "Heads | _Text | Mapping[str, Any] | Sequence[object] | None",
        Form::Json => "_Text | Mapping[str, Any] | None",
        Form::Expect => "Expect | None",
        Form::Approvers => "Mapping[str, _PublicKeys] | _Text | Sequence[object] | None",
        Form::Policies => "Iterable[Policy] | _Text | None",
        Form::Root => "tuple[int, str] | str | None",
    }
}

/// `options.d.ts`.
pub fn typescript() -> String {
    let mut file = format!("// {NOTICE}\n\nimport type * as api from \"./index.js\";\n");
    for (name, call) in [("Options", Call::Verify), ("AuditOptions", Call::ChainAudit), ("ExportOptions", Call::Export)]
    {
        file += &format!("\n// prettier-ignore\nexport interface {name} extends api.Limits {{\n");
        for option in own_options(call) {
            file += &typescript::comment(option.about, "  ");
            file += &format!("  {}?: {} | undefined;\n", typescript_name(option), typescript_type(option.form));
        }
        file += "}\n";
    }
    // Apart from the interfaces, so that a program which reads one of their members still compiles.
    file += "\n/** The options that may also be a file's content. */\nexport interface FileForms {\n";
    for option in own_options(Call::Audit) {
        if let Some(file_type) = typescript_file_type(option.form) {
            file += &format!("  {}: {file_type};\n", typescript_name(option));
        }
    }
    file + "}\n"
}

fn typescript_name(option: Described) -> String {
    option.name.to_lower_camel_case() + if option.form == Form::Duration { "Seconds" } else { "" }
}

fn typescript_type(form: Form) -> &'static str {
    match form {
        Form::Flag => "boolean",
        Form::Count | Form::Duration => "number",
        Form::Text => "string",
        Form::Time => "string | Date",
        Form::Texts => "readonly string[]",
        Form::File => "string | Uint8Array",
        Form::Files => "readonly Uint8Array[]",
        Form::Saved | Form::Json => "api.JsonInput",
        Form::Expect => "api.Expect",
        Form::Approvers => "Readonly<Record<string, api.PublicKeys>> | ReadonlyMap<string, api.PublicKeys>",
        Form::Policies => "readonly { name: string; version: string; content: api.JsonInput }[]",
        Form::Root => "{ revision: number; hash: string }",
    }
}

fn typescript_file_type(form: Form) -> Option<&'static str> {
    match form {
        Form::Approvers => Some("string | Uint8Array | readonly object[]"),
        Form::Policies => Some("string | Uint8Array"),
        _ => None,
    }
}
