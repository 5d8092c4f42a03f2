//! CoNLL-U. The tokens are the syntactic words: multiword ranges and empty nodes are passed over.

use super::source::Source;
use super::{Annotation, Sink};
use crate::corpus::Token;
use crate::{Error, Result, ensure};

pub fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let mut state = State { in_record: false, words: 0, spaced: true, range_end: None };
    source.each_line(|line, number| {
        if line.trim().is_empty() {
            state.words = 0;
            Ok(())
        } else if let Some(comment) = line.strip_prefix('#') {
            state.comment(comment, number, sink)
        } else {
            state.row(line, number, sink)
        }
    })
}

struct State {
    in_record: bool,
    /// How many words of the current sentence have been read.
    words: u32,
    spaced: bool,
    /// The last word of the current multiword token, and whether a space follows the token.
    range_end: Option<(u32, bool)>,
}

impl State {
    /// `# newdoc` begins a record, with `id` and any `meta::` comments as its fields.
    fn comment(&mut self, comment: &str, number: u64, sink: &mut Sink) -> Result<()> {
        let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
        let (key, value) = (key.trim(), value.trim());
        if key == "newdoc" || key == "newdoc id" || key == "newdoc_id" {
            self.in_record = true;
            sink.record(number, true)?;
            sink.field("id", value)
        } else if key == "newpar" || key == "newpar id" {
            sink.paragraph(number)
        } else if let Some(name) = key.strip_prefix("meta::").filter(|_| self.in_record) {
            sink.field(name, value)
        } else {
            Ok(())
        }
    }

    fn row(&mut self, line: &str, number: u64, sink: &mut Sink) -> Result<()> {
        let mut cells = line.trim_end_matches('\t').split('\t');
        let row: [&str; 10] = std::array::from_fn(|_| cells.next().unwrap_or(""));
        let [id, form, lemma, upos, xpos, _, head, relation, _, misc] = row;
        ensure!(
            !relation.is_empty() && cells.next().is_none(),
            Input,
            "CoNLL-U has 10 columns between tabs, but this line has {}",
            line.split('\t').count()
        );
        let space_after = !misc.contains("SpaceAfter=No");
        let number_in = |cell: &str, name: &str| {
            let number = cell.trim().parse::<u32>().ok().filter(|&it| it < 1 << 30);
            number.ok_or_else(|| {
                Error::Input(format!("the {name} column has {cell:?}, not a word number"))
            })
        };
        if let Some((_, last)) = id.split_once('-') {
            self.range_end = Some((number_in(last, "ID")?, space_after));
            return Ok(());
        } else if id.contains('.') {
            return Ok(());
        }

        let id = number_in(id, "ID")?;
        if id == 1 {
            if !std::mem::replace(&mut self.in_record, true) {
                sink.record(number, true)?;
            }
            sink.line(number)?;
            self.spaced = true;
        } else {
            ensure!(
                id == self.words + 1,
                Input,
                "expected word {} of the sentence, not {id}",
                self.words + 1
            );
        }
        let head = given(head).map(|head| number_in(head, "HEAD")).transpose()?;
        ensure!(head != Some(id), Input, "word {id} of the sentence is its own head");
        let head = head.map(|head| if head == 0 { 0 } else { head as i32 - id as i32 });
        let [lemma, pos, relation] = [given(lemma), given(upos).or(given(xpos)), given(relation)]
            .map(Option::unwrap_or_default);
        sink.annotated(
            Token { form, lemma, pos, relation },
            Annotation { head, spaced: self.spaced },
        )?;

        self.words = id;
        self.spaced = match self.range_end {
            // The words of a multiword token, such as "de" and "le" for "du", are shown apart.
            Some((last, _)) if id < last => true,
            _ => self.range_end.take().map_or(space_after, |(_, space)| space),
        };
        Ok(())
    }
}

/// An underscore stands for a missing value.
pub fn given(cell: &str) -> Option<&str> {
    Some(cell.trim()).filter(|cell| !matches!(*cell, "_" | ""))
}
