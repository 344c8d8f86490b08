//! Fills a history for the benchmark, since signing years of evidence would take hours.

use crate::audit::report::AuditReport;
use crate::audit::state::history::History;
use crate::audit::state::summary::Summary;
use crate::audit::state::update::StateUpdate;
use crate::audit::state::values::malformed;
use crate::audit::transactions::group::JoinKey;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::kinds::facts::ItemBody;
use crate::kinds::packed_id::PackedId;

impl History {
    /// Adds a period with so many copies of the first transaction, each under ids of its own, and lists it as `like`.
    #[doc(hidden)]
    pub fn add_filler(&mut self, transactions: usize, like: &AuditReport, audited_at: &str) -> Result<(), Error> {
        let earlier = self.state();
        let mut summary = Summary::of(&earlier)?;
        let mut state = StateUpdate::new(&earlier, &mut summary, true);
        let (_, mut group) = state.read_groups(None::<std::iter::Empty<&JoinKey>>)?.next().ok_or_else(malformed)??;
        group.stored_as.clear();
        let mut random = earlier.digest;
        for _ in 0..transactions {
            let [transaction, authorization, nonce] = [(); 3].map(|()| {
                random = Digest::of(random.0);
                random.short()
            });
            let [transaction, authorization] = [transaction, authorization].map(|id| PackedId::Uuid(id.0));
            for joined in &mut group.items {
                joined.item.transaction = transaction.clone();
                match &mut joined.item.body {
                    ItemBody::Record(record) => {
                        (record.authorization, record.nonce) = (Some(authorization.clone()), Some(nonce))
                    }
                    ItemBody::Intent(intent) => intent.authorization = Some(authorization.clone()),
                    _ => {}
                }
            }
            for event in group.events.iter_mut().map(|event| &mut event.facts) {
                event.authorization = authorization.clone();
                event.transaction = event.transaction.as_ref().map(|_| transaction.clone());
            }
            state.write_group(&group, true)?;
        }
        self.add(&AuditReport { state: state.finish(summary, &[])?, ..like.clone() }, audited_at)
    }
}
