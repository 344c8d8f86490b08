//! A part of an audit: the facts of some inputs as bytes, so that other machines can do the reading.
//!
//! It is the name of its format on a line, and then in postcard the digest of its rules, each item, and the inputs.
//! The SHA-256 of all that comes last. Only the version that wrote a part reads it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use serde::Serialize;

use crate::audit::inputs::InputList;
use crate::audit::options::AuditOptions;
use crate::audit::read_item::{ItemReader, ReadItem};
use crate::audit::report::OptionsUsed;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Verdict;
use crate::input::named::Input;
use crate::trust::options::Rules;

const FORMAT: &str = "counterfoil-part/1\n";

pub(crate) fn write_part<'a>(
    rules: &Rules,
    options: &AuditOptions,
    inputs: impl Iterator<Item = Input<'a>> + Send,
) -> Result<Vec<u8>, Error> {
    let mut part = append(Ok(FORMAT.as_bytes().to_vec()), &digest_of_rules(rules, options));
    let mut signers = BTreeSet::new();
    // No state is at hand, so any item may be one that an earlier period failed.
    let inputs = ItemReader::new(rules, true).read_all(
        inputs,
        &options.stamps,
        |_, _| None,
        |mut item, _| {
            // A report lists each signer once.
            item.signers.retain(|signer| item.verdict == Verdict::Valid && signers.insert(signer.clone()));
            part = append(std::mem::replace(&mut part, Ok(Vec::new())), &Some(item));
        },
    )?;
    let mut part = append(append(part, &None::<ReadItem>), &inputs)
        .map_err(|fault| Error::InvalidOption(format!("the part cannot be made: {fault}")))?;
    part.extend(Digest::of(&part).0);
    Ok(part)
}

fn append(part: postcard::Result<Vec<u8>>, value: &impl Serialize) -> postcard::Result<Vec<u8>> {
    postcard::to_extend(value, part?)
}

/// Hands over the items of each part in turn, and gives all their inputs.
pub(crate) fn read_parts(
    rules: &Rules,
    options: &AuditOptions,
    mut each: impl FnMut(ReadItem),
) -> Result<InputList, Error> {
    let (mut inputs, its_rules) = (InputList::default(), LazyCell::new(|| digest_of_rules(rules, options)));
    for (index, part) in options.parts.iter().enumerate() {
        let inputs_before = inputs.len();
        let of_part =
            read_part(part, *its_rules, |item| each(ReadItem { place: item.place.after(inputs_before), ..item }));
        inputs
            .append(of_part.map_err(|cause| Error::InvalidOption(format!("parts[{index}] cannot be used: {cause}")))?);
    }
    Ok(inputs)
}

fn read_part(part: &[u8], rules: Digest, mut each: impl FnMut(ReadItem)) -> Result<InputList, &'static str> {
    if !part.starts_with(FORMAT.as_bytes()) {
        return Err("it is not what `audit_part` gives in this version");
    }
    let whole = part.split_last_chunk().filter(|(contents, digest)| Digest::of(contents).0 == **digest);
    let contents = whole.and_then(|(contents, _)| contents.get(FORMAT.len()..)).ok_or("it was cut short or edited")?;
    let edited = |_| "its contents are not what an audit writes, so it was edited";
    let (its_rules, mut rest) = postcard::take_from_bytes::<Digest>(contents).map_err(edited)?;
    if its_rules != rules {
        return Err("it was made with other keys, policies or options, or by another version");
    }
    loop {
        let (item, after) = postcard::take_from_bytes(rest).map_err(edited)?;
        rest = after;
        match item {
            Some(item) => each(item),
            None => return postcard::from_bytes(rest).map_err(edited),
        }
    }
}

/// Of all that bears on what is made of one item. The options of the later steps may differ.
fn digest_of_rules(rules: &Rules, audit: &AuditOptions) -> Digest {
    let options = OptionsUsed { fail_on: Vec::new(), ..OptionsUsed::of(rules, &AuditOptions::default()) };
    let approver_keys: Vec<_> = rules.options.approver_keys.iter().map(|(id, keys)| (id, keys.list())).collect();
    let policies: BTreeSet<_> =
        rules.options.policies.iter().chain(&audit.policies).map(|policy| Digest::of(&policy.json)).collect();
    let all = (env!("CARGO_PKG_VERSION"), rules.keys.list(), approver_keys, policies, options);
    // Strings and numbers always serialize.
    Digest::of(serde_json::to_vec(&all).unwrap_or_default())
}
