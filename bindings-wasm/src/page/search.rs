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
        let terms = terms(&with_plain_operators(text));
        // Taken for words to find, these would give a total that answers another question.
        if let Some(word) = ["or", "not"].iter().find(|word| terms.iter().any(|term| term.eq_ignore_ascii_case(word))) {
            return Err(format!(
                "all of a search must hold, so there is no \"{word}\". To find that word, put it in quotes"
            ));
        }
        if let Some([condition, digits]) = terms.windows(2).find(|pair| matches!(pair, [a, b] if splits_number(a, b))) {
            return Err(format!("{condition} {digits} has a space in its number. Write it with none"));
        }
        let (conditions, mut words): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| is_condition(term));
        words.retain(|word| !word.eq_ignore_ascii_case("and"));
        let words = Vec::from_iter(words.iter().map(|word| word.trim_matches('"').to_lowercase()));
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

/// `≥`, `≤` and `≠` as conditions spell them, except within quotes.
fn with_plain_operators(text: &str) -> String {
    let plain = |(position, part): (usize, &str)| match position % 2 {
        0 => part.replace('≥', ">=").replace('≤', "<=").replace('≠', "!="),
        _ => part.to_owned(),
    };
    Vec::from_iter(text.split('"').enumerate().map(plain)).join("\"")
}

/// As in `amount>5 000`.
fn splits_number(term: &str, next: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let group = next.split(['.', ',']).next().unwrap_or(next);
    is_condition(term) && term.ends_with(is_digit) && group.len() == 3 && group.chars().all(is_digit)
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
