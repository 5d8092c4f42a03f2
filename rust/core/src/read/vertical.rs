//! The vertical format of CWB and Sketch Engine: a token on each line, structure in tags.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::conllu::given;
use super::source::{Source, lines};
use super::tabbed::{self, Parser, Row};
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
    tabbed::each_line(&mut source, &Columns { places, needed }, |line, number| {
        match line {
            Line::Word([form, pos, lemma]) => {
                records.begin(number, sink)?;
                if !std::mem::replace(&mut in_sentence, true) {
                    sink.line(number)?;
                }
                let lemma = given(&lemma).filter(|lemma| *lemma != "<unknown>").unwrap_or("");
                let token =
                    Token { form: &form, lemma, pos: given(&pos).unwrap_or(""), relation: "" };
                let spaced = std::mem::replace(&mut spaced, true);
                return sink.annotated(token, Annotation { head: None, spaced, multiword: None });
            }
            Line::Tag { name, closing, written } => match name.as_str() {
                "text" | "doc" => {
                    records.close(&name, sink)?;
                    if !closing {
                        records.open(&name, written, number);
                    }
                    if written.ends_with("/>") {
                        records.close(&name, sink)?;
                    }
                }
                "p" | "head" => sink.paragraph(number)?,
                "s" => {}
                other => {
                    spaced &= other != "g";
                    return Ok(());
                }
            },
            Line::Blank => {}
        }
        in_sentence = false;
        Ok(())
    })?;
    records.close_from(0, sink)
}

enum Line<'a> {
    /// A cell for each of the [`ROLES`].
    Word([Cow<'a, str>; 3]),
    Tag {
        name: String,
        closing: bool,
        written: &'a str,
    },
    Blank,
}

struct Columns {
    /// Of each of the [`ROLES`].
    places: [Option<usize>; 3],
    needed: usize,
}

impl Parser for Columns {
    type Line<'a> = Line<'a>;

    #[inline(always)]
    fn parse<'a>(&self, row: Row<'a, '_>) -> Result<Line<'a>> {
        let written = row.trimmed().line;
        if written.is_empty() {
            return Ok(Line::Blank);
        } else if let Some((name, closing)) = tag(written) {
            return Ok(Line::Tag { name: name.to_ascii_lowercase(), closing, written });
        }
        let (needed, found) = (self.needed, row.width());
        ensure!(found >= needed, Input, "expected {needed} columns between tabs, found {found}");
        let has_entities = written.bytes().any(|byte| byte == b'&');
        let cell = |role: usize| {
            let text = self.places[role].map_or("", |column| row.cell(column).trim());
            if has_entities {
                decode_html_entities(text).replace('\t', " ").into()
            } else {
                text.into()
            }
        };
        Ok(Line::Word([cell(0), cell(1), cell(2)]))
    }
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
