//! The globs of `--exclude`.

use std::path::MAIN_SEPARATOR;

use anyhow::Context;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

#[derive(Clone)]
pub struct Exclusions {
    /// For a name as the result prints it.
    whole: GlobSet,
    /// For a path inside a folder or archive, at any depth. The folders that lead to a PATH are never matched.
    inside: GlobSet,
}

impl Exclusions {
    pub fn new(globs: &[String]) -> anyhow::Result<Self> {
        let (mut whole, mut inside) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for given in globs {
            let compile = |glob: &str| {
                let glob = GlobBuilder::new(glob).literal_separator(true).case_insensitive(cfg!(windows)).build();
                glob.with_context(|| format!("--exclude cannot use {given}"))
            };
            let glob = plain(given);
            let glob = glob.trim_end_matches('/');
            whole.add(compile(glob)?);
            inside.add(compile(&format!("**/{glob}"))?).add(compile(&format!("**/{glob}/**"))?);
        }
        Ok(Self { whole: whole.build()?, inside: inside.build()? })
    }

    pub fn matches(&self, printed_name: &str, path_inside: &str) -> bool {
        self.whole.is_match(plain(printed_name)) || self.inside.is_match(plain(path_inside))
    }

    pub fn matches_member(&self, archive: &str, path: &str) -> bool {
        self.matches(&format!("{archive}!{}", plain(path)), path)
    }
}

/// With `/` between its parts, and no `./` before them.
fn plain(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/").trim_start_matches("./").to_owned()
}
