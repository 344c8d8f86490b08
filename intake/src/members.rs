//! From an archive to one input for each member that may hold evidence.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use counterfoil::Input;
use counterfoil::input::Damage;

use crate::archive::{Archive, Member, MemberKind};
use crate::content::Start;
use crate::fault::{Fault, failing_input};
use crate::given_file::GivenFile;
use crate::left_out::LeftOut;
use crate::links::Links;
use crate::names::{Format, Obstacle, Treatment};

const LINK_NOT_READ: &str = "this member is a link to something that was not read. Archive the file itself";

pub(crate) struct Members {
    archive_name: String,
    cursor: SharedCursor,
    left_out: Arc<LeftOut>,
    links: Links,
    /// Known once the last member has been seen.
    stray_links: Option<std::vec::IntoIter<String>>,
    has_given_input: bool,
}

/// The place in the archive, which the iterator and the current member's reader both move.
struct Cursor {
    archive: Box<dyn Archive>,
    file: GivenFile,
    member_number: u64,
    /// A finding has said that the rest is not read.
    is_abandoned: bool,
}

#[derive(Clone)]
struct SharedCursor(Arc<Mutex<Cursor>>);

impl SharedCursor {
    fn lock(&self) -> MutexGuard<'_, Cursor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_member(&self) -> io::Result<Option<Member>> {
        let mut cursor = self.lock();
        cursor.member_number += 1;
        cursor.archive.next_member().map_err(|error| {
            cursor.is_abandoned = true;
            cursor.file.explain(error)
        })
    }

    fn content(&self) -> Content {
        Content { cursor: self.clone(), member_number: self.lock().member_number }
    }
}

struct Content {
    cursor: SharedCursor,
    member_number: u64,
}

impl Read for Content {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut cursor = self.cursor.lock();
        if cursor.member_number != self.member_number {
            return Err(io::Error::other("each member of an archive must be read before the next is asked for"));
        }
        cursor.archive.read(buffer).map_err(|error| {
            cursor.is_abandoned = Fault::is_past_limit(&error) || !cursor.archive.outlasts_damage();
            cursor.file.explain(error)
        })
    }
}

impl Members {
    pub(crate) fn new(name: String, archive: Box<dyn Archive>, file: GivenFile, left_out: Arc<LeftOut>) -> Self {
        let cursor = Cursor { archive, file, member_number: 0, is_abandoned: false };
        Self {
            archive_name: name,
            cursor: SharedCursor(Arc::new(Mutex::new(cursor))),
            left_out,
            links: Links::default(),
            stray_links: None,
            has_given_input: false,
        }
    }

    fn next_input(&mut self) -> Option<Input<'static>> {
        while !self.cursor.lock().is_abandoned {
            let input = if let Some(links) = &mut self.stray_links {
                let path = links.next()?;
                self.take_stray_link(&path)
            } else {
                match self.cursor.next_member() {
                    Ok(Some(member)) => self.take_member(member),
                    Ok(None) => {
                        self.stray_links = Some(std::mem::take(&mut self.links).leading_elsewhere().into_iter());
                        None
                    }
                    Err(error) => Some(failing_input(&self.archive_name, error)),
                }
            };
            if input.is_some() {
                return input;
            }
        }
        None
    }

    fn take_member(&mut self, Member { path, kind }: Member) -> Option<Input<'static>> {
        let is_excluded =
            || self.left_out.exclusion.as_ref().is_some_and(|excludes| excludes(&self.archive_name, &path));
        match kind {
            MemberKind::Folder => None,
            _ if is_excluded() => self.name_as_skipped(&path),
            MemberKind::File => self.take_file(&path),
            MemberKind::SymbolicLink(target) if self.links.add_symbolic(&path, &target) => None,
            MemberKind::HardLink(target) if self.links.add_hard(&path, &target) => None,
            MemberKind::SymbolicLink(_) | MemberKind::HardLink(_) => self.take_stray_link(&path),
            MemberKind::Special => self.name_as_skipped(&path),
            MemberKind::Unreadable(reason) => Some(self.not_read(&path, reason)),
        }
    }

    fn take_file(&mut self, path: &str) -> Option<Input<'static>> {
        let (mut treatment, mut start) = (Treatment::in_folder(path), Start::default());
        if treatment.is_open() {
            start = match Start::read(self.cursor.content()) {
                Ok(start) => start,
                Err(error) => return Some(failing_input(self.name_of(path), error)),
            };
            treatment = treatment.given(path, &start);
        }
        match treatment {
            Treatment::Take(Format::Text) => {
                self.links.add_read_member(path);
                Some(Input::new(self.name_of(path), start.again().chain(self.cursor.content())))
            }
            Treatment::Take(Format::Unreadable(obstacle)) => Some(self.not_read(path, obstacle.message())),
            Treatment::Take(_) => Some(self.not_read(path, Obstacle::Nested.message())),
            Treatment::Skip => self.pass_over(path).or_else(|| self.name_as_skipped(path)),
            Treatment::Ignore => self.pass_over(path),
        }
    }

    fn take_stray_link(&self, path: &str) -> Option<Input<'static>> {
        match Treatment::in_folder(path) {
            Treatment::Take(_) => Some(self.not_read(path, LINK_NOT_READ)),
            Treatment::Skip => self.name_as_skipped(path),
            Treatment::Ignore => None,
        }
    }

    /// Content that is no evidence still has to match its checksum, and counts towards the archive's expansion.
    fn pass_over(&self, path: &str) -> Option<Input<'static>> {
        let error = io::copy(&mut self.cursor.content(), &mut io::sink()).err()?;
        Some(failing_input(self.name_of(path), error))
    }

    fn name_as_skipped(&self, path: &str) -> Option<Input<'static>> {
        let too_many = self.left_out.add(self.name_of(path)).err()?;
        self.cursor.lock().is_abandoned = true;
        Some(Input::damaged(self.archive_name.clone(), too_many))
    }

    fn not_read(&self, path: &str, reason: &str) -> Input<'static> {
        Input::damaged(self.name_of(path), Damage::not_read(reason))
    }

    fn name_of(&self, path: &str) -> String {
        format!("{}!{}", self.archive_name, path.strip_prefix("./").unwrap_or(path))
    }
}

impl Iterator for Members {
    type Item = Input<'static>;

    /// An archive without evidence gives one empty input, so that the result names it.
    fn next(&mut self) -> Option<Input<'static>> {
        let is_first = !std::mem::replace(&mut self.has_given_input, true);
        self.next_input().or_else(|| is_first.then(|| Input::new(self.archive_name.clone(), io::empty())))
    }
}
