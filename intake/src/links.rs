//! Whether a link in an archive is only another name for a member that was read.

use std::collections::{HashMap, HashSet};

/// Past these, nothing more is remembered, and a link counts as leading to something that was not read.
const MAX_LINKS: usize = 10_000;
const MAX_BYTES_OF_PATHS: usize = 32 << 20;
const MAX_STEPS: usize = 128;

#[derive(Default)]
pub(crate) struct Links {
    read: HashSet<String>,
    bytes_of_paths: usize,
    /// From the archive's top.
    targets: HashMap<String, String>,
    unsettled: Vec<String>,
}

impl Links {
    pub(crate) fn add_read_member(&mut self, path: &str) {
        if self.bytes_of_paths < MAX_BYTES_OF_PATHS {
            self.bytes_of_paths += path.len();
            self.read.insert(normal(path));
        }
    }

    /// Says whether the link is kept, to be settled when the archive has ended.
    pub(crate) fn add_symbolic(&mut self, path: &str, target: &str) -> bool {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        !target.starts_with('/') && self.add_hard(path, &format!("{folder}/{target}"))
    }

    /// The same, for a target that starts at the archive's top.
    pub(crate) fn add_hard(&mut self, path: &str, target: &str) -> bool {
        let is_kept = self.targets.len() < MAX_LINKS && !self.targets.contains_key(&normal(path));
        if is_kept {
            self.targets.insert(normal(path), target.to_owned());
            self.unsettled.push(path.to_owned());
        }
        is_kept
    }

    /// The paths of the links that lead to no member that was read.
    pub(crate) fn leading_elsewhere(mut self) -> Vec<String> {
        let mut paths = std::mem::take(&mut self.unsettled);
        paths.retain(|path| !self.follow(path).is_some_and(|target| self.read.contains(&target)));
        paths
    }

    /// `None` if the path leaves the archive, or goes round in a circle.
    fn follow(&self, path: &str) -> Option<String> {
        let mut ahead: Vec<&str> = steps(path).rev().collect();
        let mut reached = Vec::new();
        for _ in 0..MAX_STEPS {
            match ahead.pop() {
                None => return Some(reached.join("/")),
                Some("..") => _ = reached.pop()?,
                Some(step) => reached.push(step),
            }
            if let Some(target) = self.targets.get(&reached.join("/")) {
                reached.clear();
                ahead.extend(steps(target).rev());
            }
        }
        None
    }
}

fn steps(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|step| !matches!(*step, "" | "."))
}

fn normal(path: &str) -> String {
    steps(path).collect::<Vec<_>>().join("/")
}
