//! What is typed to choose rows: words to find, and the core's conditions.

use counterfoil::RowFilter;
use serde::Deserialize;

const OPERATOR_CHARACTERS: [char; 4] = ['=', '!', '<', '>'];

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Period {
    since: String,
    until: String,
}

impl Period {
    pub fn filter(&self, conditions: Vec<String>) -> RowFilter {
        let mut filter = RowFilter::default();
        (filter.since, filter.until, filter.conditions) = (filled(&self.since), filled(&self.until), conditions);
        filter
    }
}

/// What a field of a form holds, if anything.
pub fn filled(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}

pub struct Search {
    pub conditions: Vec<String>,
    /// In lower case.
    pub words: Vec<String>,
}

impl Search {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (conditions, words): (Vec<_>, Vec<_>) = terms(text).into_iter().partition(|term| is_condition(term));
        let mut words = Vec::from_iter(words.iter().map(|word| word.trim_matches('"').to_lowercase()));
        if !conditions.is_empty() {
            if words.iter().any(|word| word == "or") {
                return Err("every condition must hold, so there is no \"or\". Ask for one at a time".to_owned());
            }
            words.retain(|word| word != "and");
        }
        Ok(Self { conditions, words })
    }

    /// A search for "valid" must not find "invalid", nor "recorded" find "unrecorded". So a word must begin where it is found.
    pub fn finds_words_in(&self, text: &str) -> bool {
        let has = |word: &String| {
            text.match_indices(word)
                .any(|(at, _)| !word.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic))
        };
        self.words.iter().all(has)
    }
}

/// Spaces part them, except within quotes and around an operator.
fn terms(text: &str) -> Vec<String> {
    let (mut terms, mut is_quoted) = (Vec::<String>::new(), false);
    let parts = text.split(|character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace() && !is_quoted
    });
    for part in parts.filter(|part| !part.is_empty()) {
        match terms.last_mut() {
            Some(last) if last.ends_with(OPERATOR_CHARACTERS) || part.starts_with(OPERATOR_CHARACTERS) => *last += part,
            _ => terms.push(part.to_owned()),
        }
    }
    terms
}

/// Unlike `find?page=2`, a text in quotes, or an id that ends in `=`.
fn is_condition(term: &str) -> bool {
    let is_in_name = |character: char| character.is_alphanumeric() || "._-".contains(character);
    !term.ends_with('=') && term.split_once(OPERATOR_CHARACTERS).is_some_and(|(field, _)| field.chars().all(is_in_name))
}
