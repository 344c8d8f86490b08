//! Whether a pattern matches somewhere in a text.
//!
//! Without backreferences, that does not depend on the order in which ECMAScript tries the ways to match. So each part
//! of the pattern takes all the positions at which it may start to all those at which it may end, and never backtracks.
//! Rust's `regex` crates work on code points and have other classes, and `regress` has no bound on its work.

use std::collections::BTreeSet;

use crate::decision::budget::{Budget, CannotTell};
use crate::decision::pattern_syntax::{Node, WORD, contains, parse};

type Positions = Vec<usize>;

#[derive(Debug)]
pub(super) struct Pattern(Node);

impl Pattern {
    pub(super) fn new(pattern: &[u16]) -> Result<Self, CannotTell> {
        parse(pattern).map(Self).ok_or("the policy has a pattern that this version cannot run exactly")
    }

    pub(super) fn is_found_in(&self, text: &[u16], budget: &mut Budget) -> Result<bool, CannotTell> {
        Ok(!Search { text, budget }.ends_from_anywhere(&self.0)?.is_empty())
    }
}

struct Search<'a> {
    text: &'a [u16],
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn ends_from_anywhere(&mut self, node: &Node) -> Result<Positions, CannotTell> {
        self.budget.spend(self.text.len())?;
        self.ends(node, (0..=self.text.len()).collect())
    }

    /// Both lists are in rising order, with no repeat.
    fn ends(&mut self, node: &Node, mut positions: Positions) -> Result<Positions, CannotTell> {
        self.budget.spend(1 + positions.len())?;
        let text = self.text;
        let is_in = |ranges, at: usize| text.get(at).is_some_and(|&unit| contains(ranges, unit));
        match node {
            _ if positions.is_empty() => {}
            Node::Unit(ranges) => {
                self.budget.spend(positions.len().saturating_mul(ranges.len() / 16))?;
                positions.retain(|&at| is_in(ranges, at));
                positions.iter_mut().for_each(|at| *at += 1);
            }
            Node::Start => positions.retain(|&at| at == 0),
            Node::End => positions.retain(|&at| at == text.len()),
            Node::WordBoundary { wanted } => {
                positions.retain(|&at| ((at > 0 && is_in(WORD, at - 1)) != is_in(WORD, at)) == *wanted);
            }
            Node::Ahead { inner, wanted } => {
                for at in std::mem::take(&mut positions) {
                    let is_followed = !self.ends(inner, vec![at])?.is_empty();
                    positions.extend((is_followed == *wanted).then_some(at));
                }
            }
            Node::Behind { inner, wanted } => {
                let ends = self.ends_from_anywhere(inner)?;
                positions.retain(|at| ends.binary_search(at).is_ok() == *wanted);
            }
            Node::Sequence(terms) => return terms.iter().try_fold(positions, |starts, term| self.ends(term, starts)),
            Node::Either(alternatives) => {
                let starts = std::mem::take(&mut positions);
                for alternative in alternatives {
                    positions.extend(self.ends(alternative, starts.clone())?);
                }
                positions.sort();
                positions.dedup();
            }
            Node::Repeat { inner, least, most } => {
                let required = (0..*least).try_fold(positions, |starts, _| self.ends(inner, starts))?;
                return self.ends_of_up_to(most - least, inner, required);
            }
        }
        Ok(positions)
    }

    fn ends_of_up_to(&mut self, times: usize, node: &Node, mut newest: Positions) -> Result<Positions, CannotTell> {
        let mut reached = BTreeSet::from_iter(newest.iter().copied());
        for _ in 0..times {
            newest = self.ends(node, newest)?;
            newest.retain(|&at| reached.insert(at));
            if newest.is_empty() {
                break;
            }
        }
        Ok(reached.into_iter().collect())
    }
}
