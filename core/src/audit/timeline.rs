//! The valid items of each transaction, in order of time.

use std::collections::HashMap;

use crate::audit::report::Moment;
use crate::kinds::facts::Facts;
use crate::kinds::packed_id::PackedId;
use crate::report::Report;

#[derive(Default)]
pub(crate) struct Timeline {
    /// Each with its authorization.
    moments: Vec<(Moment, Option<PackedId>)>,
    transaction_of_authorization: HashMap<PackedId, String>,
}

impl Timeline {
    pub(crate) fn add(&mut self, report: Report, facts: &Facts) {
        let (Some(subject), Some(source)) = (report.subject, report.source) else { return };
        let authorization = match facts {
            Facts::Statement(statement, _) => statement.authorization().cloned(),
            Facts::ExecutionEvent(happening, _) => Some(happening.authorization.clone()),
            Facts::CallerEvent { .. } | Facts::PolicyApproval(..) | Facts::Unconnected => None,
        };
        match (&subject.business_transaction_id, &authorization) {
            (None, None) => return,
            (Some(transaction), Some(authorization)) => {
                self.transaction_of_authorization.insert(authorization.clone(), transaction.clone());
            }
            _ => {}
        }
        self.moments.push((Moment { kind: report.kind, subject, source }, authorization));
    }

    pub(crate) fn finish(self) -> Vec<Moment> {
        let with_transaction = |(mut moment, authorization): (Moment, Option<PackedId>)| {
            if moment.subject.business_transaction_id.is_none() {
                let transaction = self.transaction_of_authorization.get(&authorization?)?;
                moment.subject.business_transaction_id = Some(transaction.clone());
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
