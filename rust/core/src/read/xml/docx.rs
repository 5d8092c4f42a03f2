//! Word's `.docx`: the paragraphs of the main text, with tracked changes accepted.

use std::path::Path;

use zip::ZipArchive;

use super::{Tag, Visitor, walk};
use crate::read::Sink;
use crate::read::archive::{Allowance, held};
use crate::read::batch::Break;
use crate::read::prose::{Prose, tidied};
use crate::read::source::Source;
use crate::{Error, Result};

/// A paragraph's number stands for its line, since the file has none. In an archive, it is
/// unpacked under the archive's allowance.
pub fn read(source: Source, allowance: Option<&Allowance>, sink: &mut Sink) -> Result<()> {
    let (name, job) = (source.name.clone(), source.job);
    let refused = |cause: &dyn std::fmt::Display| {
        Error::Input(format!(
            "{name} is damaged, has a password or is not a Word document ({cause}): save it again as .docx"
        ))
    };
    let bytes = held(source.into_bytes(), &name, job)?;
    let own = Allowance::for_size(bytes.get_ref().len() as u64);
    let allowance = allowance.unwrap_or(&own);
    let mut zip = ZipArchive::new(bytes).map_err(|error| refused(&error))?;
    // Word on the web writes `document2.xml`.
    let is_main = |part: &str| {
        let stem = part.strip_suffix(".xml");
        stem.is_some_and(|stem| stem.trim_end_matches(char::is_numeric) == "word/document")
    };
    let main = zip.file_names().filter(|part| is_main(part)).min();
    let main = main.and_then(|part| zip.index_for_name(part));
    let main = main.ok_or_else(|| refused(&"it has no main text"))?;

    sink.record(1, true)?;
    let mut word = Word { sink, prose: Prose::default(), open: Vec::new(), paragraphs: 0 };
    for index in zip.index_for_name("docProps/core.xml").into_iter().chain([main]) {
        let part = allowance.counting(zip.by_index(index).map_err(|error| refused(&error))?);
        let mut part = Source::new(Path::new(&name), Ok(Box::new(part)), None, job)?;
        let outcome = walk(&mut part, &mut word);
        allowance.check(&name).and(outcome)?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Paragraph,
    Text,
    Field(&'static str),
    Other,
}

struct Word<'s, 'a> {
    sink: &'s mut Sink<'a>,
    prose: Prose,
    open: Vec<Role>,
    paragraphs: u64,
}

impl Visitor for Word<'_, '_> {
    fn open(&mut self, tag: &Tag, _: u64) -> Result<bool> {
        let role = match tag.name {
            // Text that was deleted or moved, a second copy of a text box, ruby and formulas.
            "del" | "moveFrom" | "Fallback" | "rt" | "oMath" | "pPr" | "rPr" => return Ok(false),
            "p" => Role::Paragraph,
            "t" => Role::Text,
            "title" => Role::Field("title"),
            "creator" => Role::Field("author"),
            "created" => Role::Field("date"),
            _ => Role::Other,
        };
        self.paragraphs += u64::from(role == Role::Paragraph);
        match tag.name {
            "p" => self.prose.end(Break::Paragraph, self.paragraphs, self.sink)?,
            "br" | "cr" => self.prose.end(Break::Line, self.paragraphs, self.sink)?,
            "tab" | "ptab" => self.prose.space(),
            "noBreakHyphen" => self.prose.push("-"),
            _ => {}
        }
        // The properties are the children of their part's root.
        let is_stray = matches!(role, Role::Field(_)) && self.open.len() != 1;
        self.open.push(if is_stray { Role::Other } else { role });
        Ok(true)
    }

    fn close(&mut self, _: u64) -> Result<()> {
        match self.open.pop() {
            Some(Role::Paragraph) => self.prose.end(Break::Paragraph, self.paragraphs, self.sink),
            Some(Role::Field(name)) if !self.prose.text.is_empty() => {
                self.sink.field(name, &tidied(&std::mem::take(&mut self.prose.text)))
            }
            _ => Ok(()),
        }
    }

    fn text(&mut self, text: &str) {
        if matches!(self.open.last(), Some(Role::Text | Role::Field(_))) {
            self.prose.push(text);
        }
    }
}
