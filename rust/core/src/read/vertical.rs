//! The vertical format of CWB and Sketch Engine: a token on each line, structure in tags.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::conllu::given;
use super::source::{Source, lines};
use super::{Annotation, Sink, markup};
use crate::corpus::Token;
use crate::{Result, ensure};

const ROLES: [&str; 3] = ["word", "pos", "lemma"];

/// `columns` names the leading columns: `word`, `pos`, `lemma`, or `_` for one to pass over.
pub fn read(mut source: Source, columns: Option<&[String]>, sink: &mut Sink) -> Result<()> {
    let names: Vec<&str> =
        columns.map_or(ROLES.to_vec(), |names| names.iter().map(String::as_str).collect());
    let unknown = names.iter().find(|name| !ROLES.contains(name) && **name != "_");
    ensure!(
        unknown.is_none() && names.contains(&"word"),
        Input,
        "columns must have `word`, and may have `pos`, `lemma` and `_`, not {names:?}"
    );
    let places = ROLES.map(|role| names.iter().position(|name| *name == role));
    let needed = if columns.is_some() {
        places.iter().flatten().max().map_or(1, |last| last + 1)
    } else {
        1
    };

    let sample = lines(source.peek()?).take(200).map(str::trim);
    let rows: Vec<&str> = sample.filter(|line| !line.is_empty() && tag(line).is_none()).collect();
    let by_spaces = rows.len() > 1 && rows.iter().all(|it| it.contains(' ') && !it.contains('\t'));
    ensure!(!by_spaces, Input, "{}: put tabs between the columns, not spaces", source.name);

    let (mut in_record, mut in_sentence, mut has_tokens, mut spaced) = (false, false, false, true);
    source.each_line(|line, number| {
        let trimmed = line.trim_start_matches('\u{FEFF}').trim();
        if let Some((name, closing)) = tag(trimmed) {
            match name.to_ascii_lowercase().as_str() {
                "text" | "doc" if !closing => {
                    // Some corpora have a <text> directly inside each <doc>.
                    if !in_record || has_tokens {
                        sink.record(number, true)?;
                    }
                    (in_record, in_sentence, has_tokens) = (true, false, false);
                    markup::attributes(trimmed)
                        .try_for_each(|(name, value)| sink.field(name, &value))?;
                }
                "text" | "doc" => (in_record, in_sentence) = (false, false),
                "p" | "head" => {
                    sink.paragraph(number)?;
                    in_sentence = false;
                }
                "s" => in_sentence = false,
                "g" => spaced = false,
                _ => {}
            }
            return Ok(());
        }
        if trimmed.is_empty() {
            in_sentence = false;
            return Ok(());
        }
        if !std::mem::replace(&mut in_record, true) {
            sink.record(number, true)?;
        }
        if !std::mem::replace(&mut in_sentence, true) {
            sink.line(number)?;
        }
        has_tokens = true;
        let (mut cells, mut found) = ([""; 3], 0);
        for cell in line.split('\t') {
            if let Some(role) = places.iter().position(|&place| place == Some(found)) {
                cells[role] = cell.trim();
            }
            found += 1;
        }
        ensure!(found >= needed, Input, "expected {needed} columns between tabs, found {found}");
        let [form, pos, lemma] = cells.map(|cell| match decode_html_entities(cell) {
            Cow::Owned(text) => text.replace('\t', " ").into(),
            same => same,
        });
        let lemma = given(&lemma).filter(|lemma| *lemma != "<unknown>").unwrap_or("");
        let token = Token { form: &form, lemma, pos: given(&pos).unwrap_or(""), relation: "" };
        sink.annotated(
            token,
            Annotation { head: None, spaced: std::mem::replace(&mut spaced, true) },
        )
    })
}

/// The name of the tag that a line is, and whether it closes. `<unk>` with its columns is a token.
fn tag(line: &str) -> Option<(&str, bool)> {
    let (name, closing, _) = markup::tag(line).filter(|_| line.ends_with('>'))?;
    (!line.contains('\t') || line.contains("=\"")).then_some((name, closing))
}
