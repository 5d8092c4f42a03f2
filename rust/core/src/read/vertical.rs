//! The vertical format of CWB and Sketch Engine: a token on each line, structure in tags.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::conllu::given;
use super::source::{Source, lines};
use super::tabbed::{self, Parser, Row};
use super::{Annotation, Sink};
use crate::corpus::Token;
use crate::words::elements;
use crate::{Error, Result, ensure};

const ROLES: [&str; 3] = ["word", "pos", "lemma"];

/// The names in a `<!-- #vrt positional-attributes: ... -->` comment.
fn declared_columns(start: &str) -> Option<&str> {
    let mut comments = lines(start).take(20).filter(|line| line.trim_start().starts_with("<!--"));
    comments.find_map(|comment| comment.split_once("positional-attributes:")?.1.split("-->").next())
}

pub fn is_declared(start: &str) -> bool {
    declared_columns(start).is_some()
}

/// `columns` names the leading columns: `word`, `pos`, `lemma`, or `_` for one to pass over.
pub fn read(mut source: Source, columns: Option<&[String]>, sink: &mut Sink) -> Result<()> {
    let name = source.name.clone();
    let columns = Columns::of(source.peek()?, columns).map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!("{name}: {cause}")),
        other => other,
    })?;
    let (mut records, mut in_sentence, mut spaced) = (Records::default(), false, true);
    tabbed::each_line(&mut source, &columns, |line, number| {
        match line {
            Line::Word([form, pos, lemma]) => {
                records.begin(number, sink)?;
                if !std::mem::replace(&mut in_sentence, true) {
                    sink.line(number)?;
                }
                let lemma = given(&lemma).filter(|lemma| *lemma != "<unknown>").unwrap_or("");
                let lemma =
                    columns.tagged_lemmas.then(|| untagged(lemma)).flatten().unwrap_or(lemma);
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
                "p" | "paragraph" | "head" => sink.paragraph(number)?,
                "s" | "sentence" => {}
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
    /// Whether each lemma ends in its tag, as `dog-n` does.
    tagged_lemmas: bool,
}

impl Columns {
    /// The columns that were named or are declared, or else the usual ones if the start fits them.
    fn of(start: &str, named: Option<&[String]>) -> Result<Self> {
        let declared = declared_columns(start).map(|names| names.split_whitespace().collect());
        let named: Option<Vec<&str>> =
            named.map(|names| names.iter().map(String::as_str).collect());
        if let Some(names) = &named {
            ensure!(
                names.contains(&"word")
                    && names.iter().all(|name| ROLES.contains(name) || *name == "_"),
                Input,
                "columns= must have `word`, and may have `pos`, `lemma` and `_`, not {names:?}"
            );
        }
        let (is_named, is_assumed) = (named.is_some(), named.is_none() && declared.is_none());
        let names = named.or(declared).unwrap_or(ROLES.to_vec());
        let place = |choices: &[&str]| {
            choices.iter().find_map(|choice| names.iter().position(|name| name == choice))
        };
        let word = place(&["word", "form", "token"]).or(Some(0));
        let places = [word, place(&["pos", "upos", "tag", "xpos"]), place(&["lemma", "lempos"])];
        let needed = places.iter().flatten().max().filter(|_| is_named).map_or(1, |last| last + 1);

        let sample = lines(start).take(400).map(str::trim);
        let rows: Vec<&str> =
            sample.filter(|line| !line.is_empty() && tag(line).is_none()).collect();
        let by_spaces =
            rows.len() > 1 && rows.iter().all(|row| row.contains(' ') && !row.contains('\t'));
        ensure!(!by_spaces, Input, "put tabs between the columns, not spaces");
        let pairs = rows.iter().filter_map(|row| {
            let cell = |role: usize| row.split('\t').nth(places[role]?);
            let lemma = given(cell(2)?).filter(|lemma| *lemma != "<unknown>")?;
            Some((cell(0).filter(|form| form.starts_with(char::is_alphabetic))?, lemma))
        });
        let pairs: Vec<_> = pairs.collect();
        let tagged = pairs.iter().filter(|(_, lemma)| untagged(lemma).is_some()).count();
        let lemmas = pairs.iter().filter(|(form, lemma)| could_be_lemma(form, lemma)).count();
        // A few irregular words, such as `was` and `be`, prove nothing.
        let is_few =
            pairs.len() < 5 && pairs.iter().all(|(_, third)| third.starts_with(char::is_lowercase));
        if let Some((form, third)) =
            pairs.first().filter(|_| is_assumed && !is_few && lemmas * 4 < pairs.len())
        {
            return Err(Error::Input(format!(
                "the third column is not the lemma ({form:?} has {third:?}): say what the columns \
                 are with columns=, from word, pos, lemma and _ for one to pass over"
            )));
        }
        let bare = pairs.iter().any(|(form, lemma)| form.eq_ignore_ascii_case(lemma));
        Ok(Self { places, needed, tagged_lemmas: !bare && tagged * 2 > pairs.len() })
    }
}

/// Whether `lemma` begins as `form` does, or is inside it. A tag seldom is either.
fn could_be_lemma(form: &str, lemma: &str) -> bool {
    let (form, lemma) = (form.to_lowercase(), untagged(lemma).unwrap_or(lemma).to_lowercase());
    form == lemma
        || lemma.len() > 1
            && (form.contains(&lemma) || form.chars().take(2).eq(lemma.chars().take(2)))
}

/// `dog` for `dog-n`, `dog_NN` or `dog/NOUN`.
fn untagged(lemma: &str) -> Option<&str> {
    let (bare, tag) = lemma.rsplit_once(['-', '_', '/'])?;
    let is_tag = tag.len() == 1 || tag.len() <= 5 && !tag.contains(char::is_lowercase);
    (is_tag && !tag.is_empty() && !bare.is_empty()).then_some(bare)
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
                elements::attributes(&element.tag)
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
    let (name, closing, _) =
        elements::tag(line).filter(|_| line.ends_with('>') || line.starts_with("<!-- "))?;
    (!line.contains('\t') || line.contains("=\"")).then_some((name, closing))
}
