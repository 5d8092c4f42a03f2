//! Choosing a reader for each file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::bytes::{COMPRESSED, each_file};
use super::pieces::Piece;
use super::source::{Source, lines};
use super::{
    Document, Layout, Material, Metadata, build, conllu, delimited, gutenberg, jsonl, markup,
    plain, vertical,
};
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Text,
    Gutenberg,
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

/// Extensions of files that are not text, or whose markup would be counted as words.
const REFUSED: [&str; 23] = [
    "pdf", "doc", "docx", "odt", "rtf", "epub", "xls", "xlsx", "ods", "ppt", "pptx", "zip", "tar",
    "tgz", "7z", "png", "jpg", "jpeg", "gif", "parquet", "html", "htm", "xml",
];

fn format_of(path: &Path) -> Result<Format> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extensions = name.split_once('.').map_or("", |it| it.1);
    let extension = extensions.rsplit('.').find(|it| !COMPRESSED.contains(it));
    Ok(match extension.unwrap_or("") {
        "conllu" | "conll" => Format::Conllu,
        "vrt" | "vert" => Format::Vertical,
        "jsonl" | "ndjson" | "json" => Format::Jsonl,
        "csv" => Format::Csv,
        "tsv" | "tab" => Format::Tsv,
        "lex" => {
            let path = path.display();
            return Err(Error::Input(format!(
                "{path} is a saved file: open it with lexspace.load"
            )));
        }
        other if REFUSED.contains(&other) => {
            return Err(Error::Input(format!(
                "{} is a .{other} file, not plain text: export it as text, leave it out, or set format= (--format)",
                path.display()
            )));
        }
        _ => Format::Text,
    })
}

/// The part of a file's text that is to be read, and its format.
pub(super) fn select<'j>(
    mut source: Source<'j>,
    path: &Path,
    options: &Options,
) -> Result<(Source<'j>, Format)> {
    if let Some(Piece { start, end, format, .. }) = options.piece {
        return Ok((source.only(path, start..end)?, format));
    }
    let format = match options.format.map_or_else(|| format_of(path), Ok)? {
        Format::Text if options.format.is_none() => format_within(&mut source)?,
        format => format,
    };
    Ok((source, format))
}

/// The format of a file whose extension names none, by how it starts.
///
/// WikiExtractor's files have no extension, in either of its two layouts. Annotated text cannot be
/// mixed with the rest, so it is only recognised in order not to count its annotation as words.
fn format_within(source: &mut Source) -> Result<Format> {
    let start = source.peek()?.trim_start();
    let is_tag = |line: &str| markup::tag(line).is_some();
    let rows: Vec<&str> = (lines(start).take(200))
        .filter(|line| !(line.is_empty() || line.starts_with('#') || is_tag(line)))
        .take(5)
        .collect();
    let all = |test: fn(&str) -> bool| !rows.is_empty() && rows.iter().all(|it| test(it));
    let annotated = if all(|row| row.starts_with(char::is_numeric) && row.split('\t').count() == 10)
    {
        "conllu"
    } else if is_tag(start) && all(|row| row.contains('\t')) {
        "vertical"
    } else if start.starts_with("<doc ") {
        return Ok(Format::Wikiextractor);
    } else if start.starts_with("{\"") {
        return Ok(Format::Jsonl);
    } else {
        return Ok(if gutenberg::has_header(start) { Format::Gutenberg } else { Format::Text });
    };
    Err(Error::Input(format!(
        "{} looks like annotated text: set format= (--format) to {annotated:?}, or else to \"text\"",
        source.name
    )))
}

/// Reads files, in the order given. `-` is standard input.
pub fn read_files(paths: &[PathBuf], options: &Options, job: &Job) -> Result<(Corpus, Metadata)> {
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
    let has_columns = options.columns.is_none() || formats.contains(&Format::Vertical);
    ensure!(has_columns, Input, "columns= is for vertical files: name a text column with text=");
    let is_text = matches!(options.split, Material::Unicode | Material::Whitespace);
    ensure!(is_text, Input, "split must be unicode or whitespace");
    let material = if annotated.is_some() { Material::Annotated } else { options.split };

    let bytes = paths.iter().filter_map(|path| path.metadata().ok()).map(|it| it.len()).sum();
    job.begin("reading", bytes);
    let layout = Layout { material, document: options.document, wrapped: options.wrapped };
    let mut inner_keys = options.fields.is_none().then(jsonl::InnerKeys::default);
    let (corpus, mut metadata) = build(layout, bytes as usize, job, |sink| {
        sink.keep_only(options.fields.clone());
        each_file(paths, job, |path, bytes| {
            let source = Source::new(path, bytes, &options.encoding, job)?;
            let (source, format) = select(source, path, options)?;
            sink.file(&source.name)?;
            if let Some(Piece { format: Format::Text, wrapping, .. }) = options.piece {
                sink.assume(wrapping);
            }
            let text = options.text.as_deref();
            ensure!(
                text.is_none() || matches!(format, Format::Csv | Format::Tsv | Format::Jsonl),
                Input,
                "text= names a column, but {} is not read as a table: set format= (--format)",
                source.name
            );
            match format {
                Format::Text => plain::read(source, sink),
                Format::Gutenberg => gutenberg::read(source, sink),
                Format::Wikiextractor => plain::read_wikiextractor(source, sink),
                Format::Jsonl => jsonl::read(source, text, inner_keys.as_mut(), sink),
                Format::Csv => delimited::read(source, b',', text, sink),
                Format::Tsv => delimited::read(source, b'\t', text, sink),
                Format::Conllu => conllu::read(source, options.document, sink),
                Format::Vertical => vertical::read(source, options.columns.as_deref(), sink),
            }
        })
    })?;
    if let Some(keys) = inner_keys {
        keys.settle(&mut metadata.fields);
    }
    Ok((corpus, metadata))
}
