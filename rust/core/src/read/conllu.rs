//! CoNLL-U, CoNLL-U Plus and CoNLL-2009. The tokens are the syntactic words: a multiword range
//! only gives their spelling, and empty nodes are passed over.

use std::ops::RangeInclusive;

use super::source::{Source, lines};
use super::tabbed::{self, Parser, Row};
use super::{Annotation, Document, Sink};
use crate::corpus::Token;
use crate::{Error, Result, ensure};

/// The place of a column that a file lacks.
const NONE: usize = usize::MAX;

/// Where the columns are. Of two, the second stands in where the first has no value.
#[derive(PartialEq)]
struct Columns {
    widths: RangeInclusive<usize>,
    id: usize,
    form: usize,
    lemma: [usize; 2],
    pos: [usize; 2],
    head: [usize; 2],
    relation: [usize; 2],
    misc: usize,
}

const CONLLU: Columns = Columns {
    widths: 8..=10,
    id: 0,
    form: 1,
    lemma: [2, NONE],
    pos: [3, 4],
    head: [6, NONE],
    relation: [7, NONE],
    misc: 9,
};

/// Each gold column is followed by a predicted one, and the semantic roles by any number of more.
const CONLL_2009: Columns = Columns {
    widths: 12..=NONE,
    id: 0,
    form: 1,
    lemma: [2, 3],
    pos: [4, 5],
    head: [8, 9],
    relation: [10, 11],
    misc: NONE,
};

impl Columns {
    fn of(start: &str) -> Self {
        let Some(names) = declared_columns(start) else {
            let row = first_row(start);
            let is_number = |column: usize| word_number(row[column], "").is_ok();
            return if row.len() >= 12 && !is_number(6) { CONLL_2009 } else { CONLLU };
        };
        let names: Vec<_> = names.split_whitespace().collect();
        let place = |wanted| {
            names.iter().position(|name| name.eq_ignore_ascii_case(wanted)).unwrap_or(NONE)
        };
        Self {
            widths: names.len()..=names.len(),
            id: place("ID"),
            form: place("FORM"),
            lemma: [place("LEMMA"), NONE],
            pos: [place("UPOS"), place("XPOS")],
            head: [if place("ID") == NONE { NONE } else { place("HEAD") }, NONE],
            relation: [place("DEPREL"), NONE],
            misc: place("MISC"),
        }
    }
}

/// The names in CoNLL-U Plus's first line.
pub fn declared_columns(start: &str) -> Option<&str> {
    let comment = lines(start.trim_start()).next()?.strip_prefix('#')?;
    comment.trim_start().strip_prefix("global.columns")?.trim_start().strip_prefix('=')
}

/// Whether a text begins as only a treebank does: with word 1, and its head or `_` in its column.
pub fn is_evident(start: &str) -> bool {
    let (row, Columns { head, widths, .. }) = (first_row(start), Columns::of(start));
    let is_head = |cell: &&str| given(cell).is_none_or(|cell| word_number(cell, "").is_ok());
    let is_first_word = || row[0].split('-').next() == Some("1") && row.contains(&"_");
    declared_columns(start).is_some()
        || row.len() >= 10
            && widths.contains(&row.len())
            && is_first_word()
            && row.get(head[0]).is_some_and(is_head)
}

fn first_row(start: &str) -> Vec<&str> {
    let row = lines(start).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    row.unwrap_or("").split('\t').take(100).collect()
}

pub fn read(mut source: Source, document: Document, sink: &mut Sink) -> Result<()> {
    let columns = Columns::of(source.peek()?);
    ensure!(columns.form != NONE, Input, "{}: global.columns has no FORM", source.name);
    let mut state = State { by_sentence: document == Document::Line, ..State::default() };
    tabbed::each_line(&mut source, &columns, |line, number| {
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
    id: Option<u32>,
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

impl Parser for Columns {
    type Line<'a> = Line<'a>;

    #[inline(always)]
    fn parse<'a>(&self, row: Row<'a, '_>) -> Result<Line<'a>> {
        let row = row.trimmed();
        if row.line.is_empty() {
            return Ok(Line::Blank);
        } else if let Some(comment) = row.line.strip_prefix('#')
            && (self.form != 0 || row.width() == 1)
        {
            let is_alike = declared_columns(row.line).is_none() || Self::of(row.line) == *self;
            ensure!(is_alike, Input, "global.columns changes here: give each layout its own file");
            return Ok(Line::Comment(comment));
        }
        let (found, wanted) = (row.width(), *self.widths.end());
        ensure!(
            self.widths.contains(&found),
            Input,
            "expected {} columns between tabs, but this line has {found}: for other columns set \
             format= to \"vertical\" and name them with columns=",
            if wanted == NONE { *self.widths.start() } else { wanted }
        );
        let either = |[first, second]: [usize; 2]| {
            given(row.cell(first)).or_else(|| given(row.cell(second)))
        };
        let (form, space_after) = (row.cell(self.form), !lacks_space(row.cell(self.misc)));
        let id = if self.id == NONE { "0" } else { row.cell(self.id) };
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
        let head = either(self.head).map(|head| word_number(head, "HEAD")).transpose()?;
        ensure!(head != Some(id), Input, "word {id} of the sentence is its own head");
        let token = Token {
            form,
            lemma: either(self.lemma).unwrap_or(""),
            pos: either(self.pos).unwrap_or(""),
            relation: either(self.relation).unwrap_or(""),
        };
        let head = head.map(|head| if head == 0 { 0 } else { head as i32 - id as i32 });
        let id = (self.id != NONE).then_some(id);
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
        let id = id.unwrap_or(self.words + 1);
        if id == 1 {
            self.begin_sentence(number, sink)?;
        } else {
            let next = self.words + 1;
            ensure!(id == next, Input, "expected word {next} of the sentence, not {id}");
        }
        self.words = id;

        let range = self.range.as_ref().filter(|range| (range.first..=range.last).contains(&id));
        let multiword = range.map(|range| if id == range.first { range.form.as_str() } else { "" });
        let space_after = range.map_or(space_after, |range| id < range.last || range.space_after);
        let spaced = std::mem::replace(&mut self.spaced, space_after);
        sink.annotated(token, Annotation { head, spaced, multiword })?;
        self.range.take_if(|range| id >= range.last);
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
        _ => cell.trim_ascii().parse().ok().filter(|&number| number < 1 << 30).ok_or_else(|| {
            Error::Input(format!("the {column} column has {cell:?}, not a word number"))
        }),
    }
}

/// An underscore stands for a missing value.
#[inline]
pub fn given(cell: &str) -> Option<&str> {
    Some(cell.trim_ascii()).filter(|cell| !matches!(*cell, "_" | ""))
}
