//! CoNLL-U. The tokens are the syntactic words: a multiword range only gives their spelling, and
//! empty nodes are passed over.

use super::source::Source;
use super::tabbed::{self, Parser, Row};
use super::{Annotation, Document, Sink};
use crate::corpus::Token;
use crate::{Error, Result, ensure};

const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const HEAD: usize = 6;
const DEPREL: usize = 7;
const MISC: usize = 9;

pub fn read(mut source: Source, document: Document, sink: &mut Sink) -> Result<()> {
    let mut state = State { by_sentence: document == Document::Line, ..State::default() };
    tabbed::each_line(&mut source, &Conllu, |line, number| {
        match line {
            Line::Word(word) => state.word(word, number, sink)?,
            Line::Multiword(range) => state.range = Some(range),
            Line::Comment(comment) => state.comment(comment, number, sink)?,
            Line::Blank => (state.words, state.range) = (0, None),
            Line::EmptyNode => {}
        }
        Ok(())
    })
}

enum Line<'a> {
    Word(Word<'a>),
    Multiword(Multiword),
    Comment(&'a str),
    Blank,
    EmptyNode,
}

struct Word<'a> {
    id: u32,
    token: Token<'a>,
    /// How far on the head is: 0 for a root.
    head: Option<i32>,
    space_after: bool,
}

/// A token that is several words, such as "don't" or "du".
struct Multiword {
    first: u32,
    last: u32,
    form: String,
    space_after: bool,
}

struct Conllu;

impl Parser for Conllu {
    type Line<'a> = Line<'a>;

    #[inline(always)]
    fn parse<'a>(&self, row: Row<'a, '_>) -> Result<Line<'a>> {
        let row = row.trimmed();
        if row.line.is_empty() {
            return Ok(Line::Blank);
        } else if let Some(comment) = row.line.strip_prefix('#') {
            return Ok(Line::Comment(comment));
        }
        let columns = row.width();
        ensure!(
            (8..=10).contains(&columns),
            Input,
            "CoNLL-U has 10 columns between tabs, but this line has {columns}: for other columns \
             use format=\"vertical\" and name them"
        );
        let (id, form, space_after) = (row.cell(ID), row.cell(FORM), !lacks_space(row.cell(MISC)));
        let id = match word_number(id, "ID") {
            Ok(id) => id,
            Err(_) if id.contains('.') => return Ok(Line::EmptyNode),
            Err(error) => {
                let (first, last) = id.split_once('-').ok_or(error)?;
                let (first, last) = (word_number(first, "ID")?, word_number(last, "ID")?);
                return Ok(Line::Multiword(Multiword {
                    first,
                    last,
                    form: form.into(),
                    space_after,
                }));
            }
        };
        let head = given(row.cell(HEAD)).map(|head| word_number(head, "HEAD")).transpose()?;
        ensure!(head != Some(id), Input, "word {id} of the sentence is its own head");
        let token = Token {
            form,
            lemma: given(row.cell(LEMMA)).unwrap_or(""),
            pos: given(row.cell(UPOS)).or_else(|| given(row.cell(XPOS))).unwrap_or(""),
            relation: given(row.cell(DEPREL)).unwrap_or(""),
        };
        let head = head.map(|head| if head == 0 { 0 } else { head as i32 - id as i32 });
        Ok(Line::Word(Word { id, token, head, space_after }))
    }
}

#[derive(Default)]
struct State {
    /// Whether each sentence is a record, with its own comments and its document's as fields.
    by_sentence: bool,
    in_record: bool,
    document_fields: Vec<(String, String)>,
    sentence_fields: Vec<(String, String)>,
    /// How many words of the current sentence have been read.
    words: u32,
    /// Whether a space follows the last token.
    spaced: bool,
    range: Option<Multiword>,
}

impl State {
    /// `# newdoc` begins a record, with `id` and any `meta::` comments as its fields.
    fn comment(&mut self, comment: &str, number: u64, sink: &mut Sink) -> Result<()> {
        let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
        let (key, value) = (key.trim(), value.trim());
        let name = match key {
            "newpar" | "newpar id" => return sink.paragraph(number),
            "newdoc" | "newdoc id" | "newdoc_id" => {
                self.document_fields.clear();
                self.in_record = false;
                self.begin_record(number, sink)?;
                "id"
            }
            _ if key.starts_with("meta::") => {
                self.begin_record(number, sink)?;
                &key["meta::".len()..]
            }
            _ => {
                if self.by_sentence && key != "text" && !key.is_empty() && !value.is_empty() {
                    self.sentence_fields.push((key.into(), value.into()));
                }
                return Ok(());
            }
        };
        if !self.by_sentence {
            return sink.field(name, value);
        }
        self.document_fields.retain(|(known, _)| known != name);
        self.document_fields.push((name.into(), value.into()));
        Ok(())
    }

    fn begin_record(&mut self, number: u64, sink: &mut Sink) -> Result<()> {
        let begun = std::mem::replace(&mut self.in_record, true);
        if begun || self.by_sentence { Ok(()) } else { sink.record(number, true) }
    }

    fn begin_sentence(&mut self, number: u64, sink: &mut Sink) -> Result<()> {
        self.begin_record(number, sink)?;
        if self.by_sentence {
            sink.record(number, true)?;
            let mut fields = self.document_fields.iter().chain(&self.sentence_fields);
            fields.try_for_each(|(name, value)| sink.field(name, value))?;
            self.sentence_fields.clear();
        }
        self.spaced = true;
        sink.line(number)
    }

    fn word(&mut self, word: Word, number: u64, sink: &mut Sink) -> Result<()> {
        let Word { id, token, head, space_after } = word;
        if id == 1 {
            self.begin_sentence(number, sink)?;
        } else {
            let next = self.words + 1;
            ensure!(id == next, Input, "expected word {next} of the sentence, not {id}");
        }
        self.words = id;

        let range = self.range.as_ref().filter(|it| (it.first..=it.last).contains(&id));
        let multiword = range.map(|it| if id == it.first { it.form.as_str() } else { "" });
        let space_after = range.map_or(space_after, |it| id < it.last || it.space_after);
        let spaced = std::mem::replace(&mut self.spaced, space_after);
        sink.annotated(token, Annotation { head, spaced, multiword })?;
        self.range.take_if(|it| id >= it.last);
        Ok(())
    }
}

fn lacks_space(misc: &str) -> bool {
    const MARK: &str = "SpaceAfter=No";
    misc.len() >= MARK.len() && (misc == MARK || misc.contains(MARK))
}

#[inline(always)]
fn word_number(cell: &str, column: &str) -> Result<u32> {
    let digit = |byte: u8| u32::from(byte - b'0');
    match *cell.as_bytes() {
        [ones @ b'0'..=b'9'] => Ok(digit(ones)),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Ok(10 * digit(tens) + digit(ones)),
        _ => cell.trim_ascii().parse().ok().filter(|&it| it < 1 << 30).ok_or_else(|| {
            Error::Input(format!("the {column} column has {cell:?}, not a word number"))
        }),
    }
}

/// An underscore stands for a missing value.
#[inline]
pub fn given(cell: &str) -> Option<&str> {
    Some(cell.trim_ascii()).filter(|cell| !matches!(*cell, "_" | ""))
}
