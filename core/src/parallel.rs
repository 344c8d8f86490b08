//! Work spread over threads that live only for the call, since Python servers fork.

use std::ops::ControlFlow;

/// Runs `work` on each job, and hands the results to `each` in the order of the jobs, on the calling thread.
pub(crate) fn map_in_order<J, R: Send>(
    threads: usize,
    mut jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut each: impl FnMut(R) -> ControlFlow<()>,
) {
    if cfg!(feature = "parallel") && threads > 1 {
        let flow = on_threads(threads, &mut jobs, &work, &mut each);
        if flow.is_break() {
            return;
        }
    }
    // Jobs are left if no thread was asked for, or none could be started.
    let _ = jobs.map(work).try_for_each(each);
}

fn on_threads<J, R: Send>(
    threads: usize,
    jobs: &mut (impl Iterator<Item = J> + Send),
    work: &(impl Fn(J) -> R + Sync),
    each: &mut impl FnMut(R) -> ControlFlow<()>,
) -> ControlFlow<()> {
    use std::sync::{Mutex, mpsc};

    const MAX_THREADS: usize = 256;
    let threads = threads.min(MAX_THREADS);
    let jobs = Mutex::new(jobs.fuse());
    // Each job's answer has its own channel. These queue up in order, and the bound on the queue bounds memory.
    let (queue, answers) = mpsc::sync_channel::<mpsc::Receiver<R>>(threads * 2);
    let take_job = |queue: &mpsc::SyncSender<_>| {
        let mut jobs = jobs.lock().ok()?;
        let job = jobs.next()?;
        let (answer, awaited) = mpsc::sync_channel(1);
        queue.send(awaited).ok().map(|()| (job, answer))
    };
    std::thread::scope(|scope| {
        for queue in vec![queue; threads] {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((job, answer)) = take_job(&queue) {
                    let _ = answer.send(work(job));
                }
            });
        }
        answers.into_iter().try_for_each(|awaited| awaited.recv().map_or(ControlFlow::Break(()), &mut *each))
    })
}
