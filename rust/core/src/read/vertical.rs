//! The vertical format of CWB and Sketch Engine: a token on each line, structure in tags.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::conllu::given;
use super::source::{Source, lines};
use super::tabbed::each_row;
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

    let (mut records, mut in_sentence, mut spaced) = (Records::default(), false, true);
    each_row(&mut source, |row, number| {
        let trimmed = row.trimmed().line;
        if let Some((name, closing)) = tag(trimmed) {
            match name.to_ascii_lowercase().as_str() {
                name @ ("text" | "doc") => {
                    records.close(name, sink)?;
                    if !closing {
                        records.open(name, trimmed, number);
                    }
                    if trimmed.ends_with("/>") {
                        records.close(name, sink)?;
                    }
                    in_sentence = false;
                }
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
        records.begin(number, sink)?;
        if !std::mem::replace(&mut in_sentence, true) {
            sink.line(number)?;
        }
        let found = row.width();
        let cells = places.map(|place| place.map_or("", |column| row.cell(column).trim()));
        ensure!(found >= needed, Input, "expected {needed} columns between tabs, found {found}");
        let [form, pos, lemma] = cells.map(|cell| match decode_html_entities(cell) {
            Cow::Owned(text) => text.replace('\t', " ").into(),
            same => same,
        });
        let lemma = given(&lemma).filter(|lemma| *lemma != "<unknown>").unwrap_or("");
        let token = Token { form: &form, lemma, pos: given(&pos).unwrap_or(""), relation: "" };
        sink.annotated(
            token,
            Annotation {
                head: None,
                spaced: std::mem::replace(&mut spaced, true),
                multiword: None,
            },
        )
    })?;
    records.close_from(0, sink)
}

/// The open `<doc>` and `<text>` elements, either of which may hold several of the other.
#[derive(Default)]
struct Records {
    open: Vec<Element>,
    /// Whether a record has begun since the last of their tags.
    begun: bool,
}

struct Element {
    name: String,
    tag: String,
    line: u64,
    has_record: bool,
}

impl Records {
    fn open(&mut self, name: &str, tag: &str, line: u64) {
        self.open.push(Element { name: name.into(), tag: tag.into(), line, has_record: false });
        self.begun = false;
    }

    /// Begins a record unless one has begun, with the attributes of every open element.
    fn begin(&mut self, line: u64, sink: &mut Sink) -> Result<()> {
        if !std::mem::replace(&mut self.begun, true) {
            sink.record(line, true)?;
            // The first value of a field stands, so the innermost element goes first.
            for element in self.open.iter_mut().rev() {
                element.has_record = true;
                markup::attributes(&element.tag)
                    .try_for_each(|(name, value)| sink.field(name, &value))?;
            }
        }
        Ok(())
    }

    /// Closes the element of this name, if one is open, and any inside it.
    fn close(&mut self, name: &str, sink: &mut Sink) -> Result<()> {
        let depth = self.open.iter().position(|element| element.name == name);
        depth.map_or(Ok(()), |depth| self.close_from(depth, sink))
    }

    /// An element without tokens is an empty record.
    fn close_from(&mut self, depth: usize, sink: &mut Sink) -> Result<()> {
        if let Some(&Element { line, has_record: false, .. }) = self.open.last() {
            self.begin(line, sink)?;
        }
        self.open.truncate(depth);
        self.begun = false;
        Ok(())
    }
}

/// The name of the tag that a line is, and whether it closes. `<unk>` with its columns is a token.
fn tag(line: &str) -> Option<(&str, bool)> {
    let (name, closing, _) = markup::tag(line).filter(|_| line.ends_with('>'))?;
    (!line.contains('\t') || line.contains("=\"")).then_some((name, closing))
}
