//! Rust's doc comments as other languages' comments.

pub const NOTICE: &str = "Generated from the core's types by `scripts/cargo-codegen run`. Do not edit.";

/// Leaves room within 120 columns for an indent and a comment's marks.
const WIDTH: usize = 108;

/// The first paragraph on one line, without links. Later paragraphs are about Rust.
pub fn summary(doc: &str) -> String {
    let paragraph = doc.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    let (mut plain, mut rest) = (String::new(), paragraph.as_str());
    while let Some((before, link)) = rest.split_once("[`")
        && let Some((name, after)) = link.split_once("`]")
    {
        plain += &format!("{before}`{name}`");
        let target_and_rest = after.strip_prefix('(').and_then(|target| target.split_once(')'));
        rest = target_and_rest.map_or(after, |(_, rest)| rest);
    }
    plain + rest
}

/// The text with Rust's `None` as JSON shows it.
pub fn about_json(text: &str, is_always_printed: bool) -> String {
    let (opening, within) = if is_always_printed { ("Null", " null") } else { ("Absent", " absent") };
    let sentences = text.split(". ").map(|sentence| sentence.replace(" `None`", within).replace("`None`", opening));
    sentences.collect::<Vec<_>>().join(". ")
}

/// The text in lines that fit a comment.
pub fn lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
