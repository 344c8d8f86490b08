//! Calls that Ctrl-C can end.
//!
//! The core works on a thread of its own, while the calling thread watches for signals and reads Python's files for it.
//! An interrupted call returns at once. Its thread ends at its next read, or when it has finished with what it holds.

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use counterfoil::binding::input_name;
use counterfoil::{Error, Input};
use pyo3::prelude::*;

use crate::arguments::{File, Text};
use crate::bridge::{self, OrRaise};
use crate::named::NamedFile;

/// Less input than this is verified in milliseconds, which is not worth a thread.
const QUICK_BYTES: usize = 256 << 10;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

enum Message {
    Read(Arc<NamedFile>, mpsc::Sender<Option<Text>>),
    /// Sending it fails once the caller has gone.
    Alive,
    Finished,
}

/// The working thread's line to the calling thread. A quick call has none.
#[derive(Clone)]
pub struct Caller(Option<mpsc::Sender<Message>>);

impl Caller {
    pub fn input(&self, name: String, file: File) -> Input<'static> {
        let is_live = matches!(&file, File::Named(file) if file.may_never_end);
        let input = Input::new(name, self.reader(file));
        if is_live { input.live() } else { input }
    }

    pub fn reader(&self, file: File) -> impl Read + Send + use<> {
        let (chunk, file) = match file {
            File::Held(text) => (text, None),
            File::Named(file) => (Text::Written(String::new()), Some(Arc::new(file))),
        };
        Reader { caller: self.clone(), chunk: Cursor::new(chunk), file, unreported: 0 }
    }

    /// The inputs of an audit.
    pub fn inputs(&self, files: Vec<File>) -> impl Iterator<Item = Input<'static>> + Send {
        files.into_iter().enumerate().map(|(position, file)| self.input(input_name(position, file.name()), file))
    }

    fn send(&self, message: Message) -> io::Result<()> {
        self.0.as_ref().map_or(Ok(()), |line| line.send(message).map_err(|_| interrupted()))
    }
}

fn interrupted() -> io::Error {
    io::Error::other("the call was interrupted")
}

struct Reader {
    caller: Caller,
    chunk: Cursor<Text>,
    /// Where further chunks come from, until it ends.
    file: Option<Arc<NamedFile>>,
    /// Bytes read since the caller was last known to be waiting.
    unreported: usize,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unreported >= QUICK_BYTES {
            self.caller.send(Message::Alive)?;
            self.unreported = 0;
        }
        loop {
            let count = self.chunk.read(buffer)?;
            self.unreported += count;
            let Some(file) = self.file.as_ref().filter(|_| count == 0 && !buffer.is_empty()) else { return Ok(count) };
            let (reply, answer) = mpsc::channel();
            self.caller.send(Message::Read(Arc::clone(file), reply))?;
            match answer.recv().map_err(|_| interrupted())? {
                Some(chunk) => self.chunk = Cursor::new(chunk),
                None => self.file = None,
            }
        }
    }
}

/// Runs the core on `size` bytes of input, which is `usize::MAX` if any of it is still to be read.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    size: usize,
    work: impl FnOnce(&Caller) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    if size < QUICK_BYTES {
        return bridge::run(py, || work(&Caller(None)));
    }
    let (line, messages) = mpsc::channel();
    let worker = std::thread::Builder::new().spawn(move || {
        let caller = Caller(Some(line));
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&caller)));
        // An interrupted caller wants no result.
        let _ = caller.send(Message::Finished);
        outcome
    })?;
    // Only so that the receiver may be lent to a closure that runs without the GIL.
    let messages = Mutex::new(messages);
    let wait = || messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL);
    loop {
        py.check_signals()?;
        match py.detach(wait) {
            Ok(Message::Read(file, reply)) => {
                // The reader waits for this, unless its thread has panicked.
                let _ = reply.send(file.next_chunk(py)?);
            }
            Ok(Message::Alive) | Err(mpsc::RecvTimeoutError::Timeout) => {}
            Ok(Message::Finished) | Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    match py.detach(|| worker.join()) {
        Ok(Ok(result)) => result.or_raise(py),
        _ => Err(bridge::bug(py)),
    }
}
