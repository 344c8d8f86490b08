//! From the chosen files to streams of evidence, in the order in which the command reads them.

use std::collections::HashMap;

use counterfoil::plain_text::visible;
use counterfoil::{Input, Keys};
use counterfoil_intake::{Digests, Format, Inputs, Intake, IntakeOptions, Treatment};

use super::given::Given;
use super::host_file::{HostFile, Origin};

/// How much of a named file is looked at for keys. Larger JSON is read as evidence, and fails as that.
const KEY_SEARCH_BYTES: u64 = 1 << 20;

pub struct Evidence<'a> {
    /// A file without a format is skipped.
    files: Vec<(&'a HostFile, Option<Format>)>,
    intake: Intake,
}

impl<'a> Evidence<'a> {
    pub fn find(given: &'a Given) -> Result<Self, String> {
        let mut files = Vec::new();
        for file in in_order(&given.evidence) {
            let treatment = match file.origin {
                Origin::Named if Keys::is_key_file(file.read_start(KEY_SEARCH_BYTES)?) => {
                    let advice = "Remove it, and put it under Public keys only if you got it from someone you trust";
                    return Err(format!("{} holds keys, so it cannot be evidence. {advice}", file.name));
                }
                Origin::Named => Treatment::Take(Format::of_chosen_file(&file.name, || Ok(file.peek()))),
                Origin::InFolder => {
                    let inside = file.name.split_once('/').map_or("", |(_, inside)| inside);
                    Treatment::of_file(inside, || Ok(file.peek())).map_err(|error| file.blame(error))?
                }
            };
            match treatment {
                Treatment::Ignore => {}
                Treatment::Take(format)
                    if !given.excluded.contains(&visible(&file.name)) && !file.is_among(given.own_files()) =>
                {
                    files.push((file, Some(format)));
                }
                _ => files.push((file, None)),
            }
        }
        let (mut options, excluded) = (IntakeOptions::default(), given.excluded.clone());
        options.exclusion =
            Some(Box::new(move |archive, path| excluded.contains(&visible(&format!("{archive}!{path}")))));
        Ok(Self { files, intake: Intake::new(options) })
    }

    pub fn inputs(&self, digests: Digests) -> impl Iterator<Item = Input<'static>> + Send {
        self.files.iter().flat_map(move |&(file, format)| -> Inputs {
            match format {
                Some(format) => self.intake.inputs(&file.name, format, file.open(), digests),
                None => Box::new(self.intake.skip(&file.name).into_iter()),
            }
        })
    }

    pub fn skipped(&self) -> Vec<String> {
        self.intake.skipped()
    }

    /// The only file, if it is plain text. Nothing else can be an orchestration export.
    pub fn only_text_file(&self) -> Option<&'a HostFile> {
        if let [(file, Some(Format::Text))] = self.files[..] { Some(file) } else { None }
    }
}

/// As they were given, and by name within a folder.
fn in_order(files: &[HostFile]) -> Vec<&HostFile> {
    let mut ranks = HashMap::new();
    let mut ranked = Vec::new();
    for file in files {
        let (path, next_rank) = (Vec::from_iter(file.name.split('/')), ranks.len());
        ranked.push((*ranks.entry(path[0]).or_insert(next_rank), path, file));
    }
    ranked.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
    ranked.into_iter().map(|(.., file)| file).collect()
}
