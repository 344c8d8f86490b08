//! The valid items of each transaction, in order of time.

use std::collections::HashMap;

use crate::audit::report::Moment;
use crate::audit::transactions::group::JoinKey;
use crate::kinds::facts::Facts;
use crate::report::Report;

#[derive(Default)]
pub(crate) struct Timeline {
    /// Each with what ties it to a transaction, for one that names none.
    moments: Vec<(Moment, Option<JoinKey>)>,
    transaction_of: HashMap<JoinKey, String>,
}

impl Timeline {
    pub(crate) fn add(&mut self, report: Report, facts: &Facts) {
        let (Some(subject), Some(source)) = (report.subject, report.source) else { return };
        let mut ties: Vec<JoinKey> = match facts {
            Facts::Transaction(statement, _) => JoinKey::of_statement(statement).collect(),
            Facts::ExecutionEvent(happening, _) => JoinKey::of_event(happening).collect(),
            Facts::PersonApproval { nonce, .. } => nonce.map(JoinKey::Nonce).into_iter().collect(),
            Facts::CallerEvent { .. } | Facts::PolicyApproval(..) | Facts::Unconnected => Vec::new(),
        };
        ties.retain(|tie| !matches!(tie, JoinKey::Transaction(_)));
        match &subject.business_transaction_id {
            Some(transaction) => self.transaction_of.extend(ties.drain(..).map(|tie| (tie, transaction.clone()))),
            None if ties.is_empty() => return,
            None => {}
        }
        self.moments.push((Moment { kind: report.kind, subject, source }, ties.pop()));
    }

    pub(crate) fn finish(self) -> Vec<Moment> {
        let with_transaction = |(mut moment, tie): (Moment, Option<JoinKey>)| {
            if let Some(tie) = tie {
                moment.subject.business_transaction_id = Some(self.transaction_of.get(&tie)?.clone());
            }
            Some(moment)
        };
        let mut moments: Vec<Moment> = self.moments.into_iter().filter_map(with_transaction).collect();
        // The server's timestamps sort as text.
        fn order(moment: &Moment) -> impl Ord {
            (&moment.subject.business_transaction_id, &moment.subject.time)
        }
        moments.sort_by(|one, other| order(one).cmp(&order(other)));
        moments
    }
}
