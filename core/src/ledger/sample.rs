//! A draw of transactions that anyone can redo, and their evidence.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::audit::transactions::group::JoinKey;
use crate::check::artifact::Artifact;
use crate::crypto::digest::{Digest, Hasher, ShortDigest};
use crate::error::Error;
use crate::input::named::Input;
use crate::json::string::quoted;
use crate::kinds::facts::{ExecutionEvent, Facts};
use crate::kinds::registry::facts_of;
use crate::ledger::entry::LedgerEntry;
use crate::ledger::selection::{BlindSpots, RowFilter, SelectedRows};
use crate::report::{Exposure, Kind};
use crate::stream::{self, Examined};

const FORMAT: &str = "counterfoil-sample/1";

/// How to choose a sample.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// The rows with the lowest SHA-256 of the seed, a zero byte and the transaction's id.
    Seeded {
        /// How many, or all if there are no more.
        size: usize,
        /// Any text that the supplier of the evidence could not have known.
        seed: String,
    },
    /// The transactions that have these ids.
    Chosen(Vec<String>),
}

/// A sample. Serialized, it is the manifest, `counterfoil-sample/1`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SampleManifest"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sample<'a> {
    /// `counterfoil-sample/1`.
    pub format: String,
    /// `None` if the transactions were chosen.
    pub seed: Option<String>,
    /// Their ids, in the order drawn. One that has none goes by its authorization's.
    pub transactions: Vec<String>,
    /// How many rows the filter passed, whatever their verdicts.
    pub population: u64,
    /// The SHA-256 of their sorted ids, each followed by a zero byte.
    pub population_digest: String,
    /// The filter.
    pub filter: RowFilter,
    /// Those of the population.
    #[serde(flatten)]
    pub blind_spots: BlindSpots,
    /// The rows drawn, in the same order.
    #[serde(skip)]
    pub rows: SelectedRows<'a>,
}

/// An item of a sampled transaction, or a policy approval.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SampledItem {
    /// Its transaction's position in the sample. `None` for a policy approval.
    pub transaction: Option<usize>,
    /// The item as one line of JSON. A table's valid row is in the API's form.
    pub json: String,
}

impl<'a> SelectedRows<'a> {
    /// These rows are the population.
    pub fn sample(&self, draw: &Draw) -> Result<Sample<'a>, Error> {
        let mut population: Vec<(String, &LedgerEntry)> =
            self.entries.iter().map(|&entry| (entry.name(), entry)).collect();
        population.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut digest = Hasher::default();
        for (id, _) in &population {
            digest.update(id.as_bytes());
            digest.update(b"\0");
        }
        let (seed, entries) = match draw {
            Draw::Seeded { size, seed } => (Some(seed.clone()), lowest(population, *size, seed)),
            Draw::Chosen(ids) => (None, chosen(&population, ids)?),
        };
        if entries.is_empty() {
            return Err(Error::InvalidOption(
                "the sample would be empty: its size is 0, or no row passes the filter".into(),
            ));
        }
        Ok(Sample {
            format: FORMAT.to_owned(),
            seed,
            transactions: entries.iter().map(|entry| entry.name()).collect(),
            population: self.entries.len() as u64,
            population_digest: digest.finish().to_string(),
            filter: self.filter.clone(),
            blind_spots: self.blind_spots,
            rows: SelectedRows { entries, left_out: Vec::new(), filter: self.filter.clone(), ..*self },
        })
    }
}

fn lowest<'a>(mut population: Vec<(String, &'a LedgerEntry)>, size: usize, seed: &str) -> Vec<&'a LedgerEntry> {
    population.sort_by_cached_key(|(id, _)| Digest::of(format!("{seed}\0{id}")).0);
    population.into_iter().take(size).map(|(_, entry)| entry).collect()
}

/// `population` is sorted by id.
fn chosen<'a>(population: &[(String, &'a LedgerEntry)], ids: &[String]) -> Result<Vec<&'a LedgerEntry>, Error> {
    let (mut entries, mut taken) = (Vec::new(), HashSet::new());
    for id in ids {
        let position = population.binary_search_by(|(other, _)| other.cmp(id)).map_err(|_| {
            Error::InvalidOption(format!("no row that passes the filter has the transaction id {}", quoted(id)))
        })?;
        if taken.insert(position) {
            entries.push(population[position].1);
        }
    }
    Ok(entries)
}

impl Sample<'_> {
    /// The inputs that may be named after a transaction which was not drawn: each holds that one alone, and has a digit
    /// in its own name.
    pub fn inputs_named_after_others(&self) -> HashSet<&str> {
        let ledger = self.rows.ledger;
        let mut only_transactions: HashMap<&str, Option<&LedgerEntry>> = HashMap::new();
        for entry in &ledger.entries {
            let signed = entry.items.iter().filter_map(|item| ledger.input_names.get(item.place.input()));
            let faulty =
                entry.faults.iter().flat_map(|&at| &ledger.audit.faults[at].sources).map(|source| &source.file);
            for name in signed.chain(faulty) {
                only_transactions.entry(name).or_insert(Some(entry)).take_if(|first| !std::ptr::eq(*first, entry));
            }
        }
        let drawn: HashSet<&String> = self.transactions.iter().collect();
        let has_digit =
            |name: &str| name.rsplit(['/', '\\']).take(1).any(|own| own.contains(|it: char| it.is_ascii_digit()));
        only_transactions
            .retain(|name, only| has_digit(name) && only.is_some_and(|entry| !drawn.contains(&entry.name())));
        only_transactions.into_keys().collect()
    }

    /// Reads the ledger's inputs again, and gives the items of the sampled transactions, valid or not, each once.
    ///
    /// Every policy approval comes first, so that the sample passes an audit with the same policies.
    pub fn items<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
    ) -> Result<Vec<SampledItem>, Error> {
        let (mut by_content, mut by_key) = (HashMap::new(), HashMap::new());
        for (position, entry) in self.rows.entries.iter().enumerate() {
            by_content.extend(entry.items.iter().filter(|item| item.is_valid).map(|item| (item.content, position)));
            by_key.extend(entry.join_keys().map(|key| (key, position)));
        }
        let rules = &self.rows.ledger.rules;
        let take = |Examined { report, found, .. }: Examined<'_>| {
            let artifact = found.artifact()?;
            // The audit may have had a witness that one item by itself has not.
            let report = match report.exposure.0 {
                Some(Exposure::Unwitnessed { if_witnessed, .. }) => *if_witnessed,
                _ => report,
            };
            let content = report.content_digest().map(Digest::short);
            let by_claim = || by_key.get(&claim(&facts_of(artifact, rules)?, report.valid)?);
            let transaction = match artifact.kind {
                Kind::PolicyApproval => None,
                _ => Some(*content.and_then(|content| by_content.get(&content)).or_else(by_claim)?),
            };
            Some((content, SampledItem { transaction, json: text_of(artifact, report.valid) }))
        };
        let (mut items, mut contents) = (Vec::new(), HashSet::<ShortDigest>::new());
        stream::examine_all(rules, inputs.into_iter(), take, |taken| {
            if let Some((content, item)) = taken {
                contents.extend(content);
                items.push(item);
            }
        })?;
        if !by_content.keys().all(|content| contents.contains(content)) {
            return Err(Error::Unreadable(
                "the evidence changed between its audit and the taking of the sample".into(),
            ));
        }
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert((item.transaction, Digest::of(&item.json))));
        items.sort_by_key(|item| item.transaction);
        Ok(items)
    }
}

/// A valid event that names no transaction is known by its content, since a replay shares its authorization.
fn claim(facts: &Facts, is_valid: bool) -> Option<JoinKey> {
    match facts {
        Facts::ExecutionEvent(ExecutionEvent { transaction: None, authorization, .. }, ..) if !is_valid => {
            Some(JoinKey::Authorization(authorization.clone()))
        }
        _ => facts.transaction().cloned().map(JoinKey::Transaction),
    }
}

/// A row that failed stays a row, since the fault may lie in a column that the API's form lacks.
fn text_of(artifact: &Artifact<'_>, is_valid: bool) -> String {
    artifact.row.filter(|_| !is_valid).or(artifact.wrapper).unwrap_or(artifact.value).to_text()
}
