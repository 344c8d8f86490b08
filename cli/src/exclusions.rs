//! The globs of `--exclude`.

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
                let glob = GlobBuilder::new(glob).literal_separator(true).build();
                glob.with_context(|| format!("--exclude cannot use {given}"))
            };
            let glob = without_dot(given).trim_end_matches('/');
            whole.add(compile(glob)?);
            inside.add(compile(&format!("**/{glob}"))?).add(compile(&format!("**/{glob}/**"))?);
        }
        Ok(Self { whole: whole.build()?, inside: inside.build()? })
    }

    pub fn matches(&self, printed_name: &str, path_inside: &str) -> bool {
        self.whole.is_match(without_dot(printed_name)) || self.inside.is_match(without_dot(path_inside))
    }

    pub fn matches_member(&self, archive: &str, path: &str) -> bool {
        self.matches(&format!("{archive}!{}", without_dot(path)), path)
    }
}

fn without_dot(path: &str) -> &str {
    path.strip_prefix("./").unwrap_or(path)
}
