//! Telling a file's format, by its name and then by how it begins.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::bytes::inner_extension;
use super::source::{Source, lines};
use super::{conllu, gutenberg, subtitles, vertical, xml};
use crate::words::elements;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Text,
    Gutenberg,
    Wikiextractor,
    Jsonl,
    Json,
    Csv,
    Tsv,
    Conllu,
    Vertical,
    Tei,
    Xml,
    Html,
    Docx,
    Subtitles,
}

/// Extensions of files that are not text, or whose markup would be counted as words.
const REFUSED: &str = "pdf doc odt rtf epub xls xlsx ods ppt pptx 7z rar png jpg jpeg gif parquet";

impl Format {
    /// The format that a file's extension names, and otherwise text.
    pub fn named_by(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::Input(format!("{} is {cause}", path.display())));
        Ok(match &*inner_extension(path) {
            "conllu" | "conll" | "conllup" | "cupt" | "conll09" | "conll2009" => Self::Conllu,
            "vrt" | "vert" => Self::Vertical,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xml" | "tei" => Self::Xml,
            "html" | "htm" | "xhtml" => Self::Html,
            "docx" => Self::Docx,
            "srt" | "vtt" => Self::Subtitles,
            "lex" => return refuse("a saved file: open it with lexspace.load"),
            other if REFUSED.split(' ').any(|refused| refused == other) => {
                return refuse(&format!(
                    "a .{other} file, not plain text: export it as text, leave it out, or set format="
                ));
            }
            _ => Self::Text,
        })
    }

    /// The format in which to read a file, given any that the caller chose and any `text` name.
    pub fn of(
        source: &mut Source,
        path: &Path,
        chosen: Option<Self>,
        text: Option<&str>,
    ) -> Result<Self> {
        let format = match chosen.map_or_else(|| Self::named_by(path), Ok)? {
            Self::Text if chosen.is_none() => Self::within(source)?,
            format => format,
        };
        Ok(match format {
            Self::Jsonl if is_free_json(source.peek()?) => Self::Json,
            Self::Xml if text.is_none() => match xml::root(source.peek()?).as_deref() {
                Some("TEI" | "TEI.2" | "teiCorpus" | "teiCorpus.2") => Self::Tei,
                Some("html") => Self::Html,
                _ if chosen.is_none() && vertical::is_declared(source.peek()?) => Self::Vertical,
                _ => Self::Xml,
            },
            format => format,
        })
    }

    pub fn is_annotated(self) -> bool {
        matches!(self, Self::Conllu | Self::Vertical)
    }

    /// The format of a file whose extension names none, by how it starts.
    ///
    /// What merely looks annotated is refused: its labels must not be counted as words, but
    /// neither may a table's words be taken for labels.
    fn within(source: &mut Source) -> Result<Self> {
        let start = source.peek()?.trim_start();
        let begins = |prefix: &str| {
            start.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
        };
        let is_tag = |line: &str| elements::tag(line).is_some();
        let rows: Vec<&str> = (lines(start).take(200))
            .filter(|line| !(line.is_empty() || line.starts_with('#') || is_tag(line)))
            .take(5)
            .collect();
        let all = |test: fn(&str) -> bool| !rows.is_empty() && rows.iter().all(|row| test(row));
        let is_conllu =
            |row: &str| row.starts_with(char::is_numeric) && row.split('\t').count() == 10;
        let suspected = if conllu::is_evident(start) {
            return Ok(Self::Conllu);
        } else if vertical::is_declared(start) {
            return Ok(Self::Vertical);
        } else if all(is_conllu) {
            "conllu"
        } else if is_tag(start) && all(|row| row.trim().contains('\t')) {
            "vertical"
        } else {
            let in_array = start.strip_prefix('[').map_or(start, str::trim_start);
            let key = in_array.strip_prefix('{').map(str::trim_start);
            return Ok(match () {
                () if start.starts_with("<doc ") => Self::Wikiextractor,
                () if key.is_some_and(|key| key.starts_with('"')) => Self::Jsonl,
                () if begins("<!doctype html") || begins("<html") => Self::Html,
                () if begins("<?xml ") || begins("<TEI ") || begins("<TEI>") => Self::Xml,
                () if subtitles::is_evident(start) => Self::Subtitles,
                () if gutenberg::has_header(start) => Self::Gutenberg,
                () => Self::Text,
            });
        };
        Err(Error::Input(format!(
            "{} looks like annotated text: set format= to {suspected:?}, or else to \"text\"",
            source.name
        )))
    }
}

/// Whether JSON begins with an array or an object that spans lines, as JSON Lines cannot.
fn is_free_json(start: &str) -> bool {
    let first = lines(start.trim_start()).next().unwrap_or("").trim_end();
    first.starts_with('[') || first.ends_with(['{', ','])
}
