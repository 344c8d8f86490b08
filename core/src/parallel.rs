//! Work spread over threads that live only for the call, since Python servers fork.

use std::any::Any;
use std::ops::ControlFlow;

/// Boxed, so that the threads and channels are compiled once, and not for each type of job and result.
type Task<'a> = Box<dyn FnOnce() -> Answer + 'a>;
type Answer = Box<dyn Any + Send>;

/// Runs `work` on each job, and hands the results to `each` in the order of the jobs, on the calling thread.
pub(crate) fn map_in_order<J, R: Send + 'static>(
    threads: usize,
    mut jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut each: impl FnMut(R) -> ControlFlow<()>,
) {
    if cfg!(feature = "parallel") && threads > 1 {
        let work = &work;
        let mut tasks = jobs.by_ref().map(|job| Box::new(move || Box::new(work(job)) as Answer) as Task<'_>);
        let mut hand_over = |answer: Answer| answer.downcast().map_or(ControlFlow::Break(()), |result| each(*result));
        let flow = on_threads(threads, &mut tasks, &mut hand_over);
        if flow.is_break() {
            return;
        }
    }
    // Jobs are left if no thread was asked for, or none could be started.
    let _ = jobs.map(work).try_for_each(each);
}

fn on_threads(
    threads: usize,
    jobs: &mut (dyn Iterator<Item = Task<'_>> + Send),
    each: &mut dyn FnMut(Answer) -> ControlFlow<()>,
) -> ControlFlow<()> {
    use std::sync::{Mutex, mpsc};

    const MAX_THREADS: usize = 256;
    let threads = threads.min(MAX_THREADS);
    let jobs = Mutex::new(jobs.fuse());
    // Each job's answer has its own channel. These queue up in order, and the bound on the queue bounds memory.
    let (queue, answers) = mpsc::sync_channel::<mpsc::Receiver<Answer>>(threads * 2);
    let take_job = |queue: &mpsc::SyncSender<_>| {
        let mut jobs = jobs.lock().ok()?;
        let job = jobs.next()?;
        let (answer, awaited) = mpsc::sync_channel(1);
        queue.send(awaited).ok().map(|()| (job, answer))
    };
    std::thread::scope(|scope| {
        let start = |queue| {
            let work = move || {
                while let Some((job, answer)) = take_job(&queue) {
                    let _ = answer.send(job());
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let started: Vec<_> = vec![queue; threads].into_iter().filter_map(start).collect();
        let flow =
            answers.into_iter().try_for_each(|awaited| awaited.recv().map_or(ControlFlow::Break(()), &mut *each));
        // A scope waits only for their work. The threads themselves must be gone before the process forks or exits.
        for thread in started {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        flow
    })
}
