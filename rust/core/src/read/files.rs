//! Choosing a reader for each file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::pieces::Piece;
use super::source::{COMPRESSED, Source};
use super::{
    Document, Layout, Material, Metadata, build, conllu, delimited, jsonl, plain, vertical,
};
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Text,
    Wikiextractor,
    Jsonl,
    Csv,
    Tsv,
    Conllu,
    Vertical,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// `None`: by each file's extension.
    pub format: Option<Format>,
    pub encoding: String,
    /// How to split the formats that hold running text.
    pub split: Material,
    pub document: Document,
    pub wrapped: Option<bool>,
    /// The column or key that holds a record's text.
    pub text: Option<String>,
    /// The metadata fields to keep, if not all.
    pub fields: Option<Vec<String>>,
    /// What the columns of a vertical file are.
    pub columns: Option<Vec<String>>,
    /// The part of the only file to read, if not all of it.
    pub piece: Option<Piece>,
}

/// A file, or `-` for standard input.
pub type Input = PathBuf;

/// Extensions of files that are not text, or whose markup would be counted as words.
const REFUSED: [&str; 24] = [
    "pdf", "doc", "docx", "odt", "rtf", "epub", "xls", "xlsx", "ods", "ppt", "pptx", "zip", "tar",
    "tgz", "7z", "png", "jpg", "jpeg", "gif", "parquet", "lex", "html", "htm", "xml",
];

fn format_of(path: &Path) -> Result<Format> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name
        .split('.')
        .skip(1)
        .collect::<Vec<_>>()
        .into_iter()
        .rfind(|it| !COMPRESSED.contains(it));
    Ok(match extension.unwrap_or("") {
        "conllu" | "conll" => Format::Conllu,
        "vrt" | "vert" => Format::Vertical,
        "jsonl" | "ndjson" | "json" => Format::Jsonl,
        "csv" => Format::Csv,
        "tsv" | "tab" => Format::Tsv,
        other if REFUSED.contains(&other) => {
            return Err(Error::Input(format!(
                "{} is a .{other} file, not plain text: export it as text, leave it out, or name its `format`",
                path.display()
            )));
        }
        _ => Format::Text,
    })
}

/// A file's text and its format.
pub(super) fn open<'j>(
    path: &Path,
    options: &Options,
    job: &'j Job,
) -> Result<(Source<'j>, Format)> {
    let mut source = Source::open(path, &options.encoding, job)?;
    if let Some(Piece { start, end, format, .. }) = options.piece {
        return Ok((source.only(path, start..end)?, format));
    }
    let format = match options.format.map_or_else(|| format_of(path), Ok)? {
        // WikiExtractor's files have no extension, in either of its two layouts.
        Format::Text if options.format.is_none() => match source.peek()?.trim_start() {
            start if start.starts_with("<doc ") => Format::Wikiextractor,
            start if start.starts_with("{\"id\":") => Format::Jsonl,
            _ => Format::Text,
        },
        format => format,
    };
    Ok((source, format))
}

/// Reads files, in the order given.
pub fn read_files(paths: &[Input], options: &Options, job: &Job) -> Result<(Corpus, Metadata)> {
    let formats = paths.iter().map(|path| options.format.map_or_else(|| format_of(path), Ok));
    let formats = formats.collect::<Result<Vec<_>>>()?;
    let is_annotated = |format: &Format| matches!(format, Format::Conllu | Format::Vertical);
    let annotated = formats.iter().position(is_annotated);
    if let (Some(one), Some(other)) = (annotated, formats.iter().position(|it| !is_annotated(it))) {
        let (one, other) = (paths[one].display(), paths[other].display());
        return Err(Error::Input(format!(
            "{one} is annotated but {other} is not: choose one kind with a pattern such as *.conllu"
        )));
    }
    let is_text = matches!(options.split, Material::Unicode | Material::Whitespace);
    ensure!(is_text, Input, "split must be unicode or whitespace");
    let material = if annotated.is_some() { Material::Annotated } else { options.split };

    let bytes = paths.iter().filter_map(|path| path.metadata().ok()).map(|it| it.len()).sum();
    job.begin("reading", bytes);
    let layout = Layout { material, document: options.document, wrapped: options.wrapped };
    build(layout, bytes as usize, job, |sink| {
        sink.keep_only(options.fields.clone());
        for path in paths {
            let (source, format) = open(path, options, job)?;
            sink.file(&source.name)?;
            if let Some(Piece { format: Format::Text, width, .. }) = options.piece {
                sink.assume_width(width);
            }
            let text = options.text.as_deref();
            match format {
                Format::Text => plain::read(source, sink),
                Format::Wikiextractor => plain::read_wikiextractor(source, sink),
                Format::Jsonl => jsonl::read(source, text, sink),
                Format::Csv => delimited::read(source, b',', text, sink),
                Format::Tsv => delimited::read(source, b'\t', text, sink),
                Format::Conllu => conllu::read(source, sink),
                Format::Vertical => vertical::read(source, options.columns.as_deref(), sink),
            }?;
        }
        Ok(())
    })
}
