//! Reading files and archives, each file with the reader for its format.

use std::io;
use std::path::{Path, PathBuf};

use super::archive::{self, Allowance, Selection};
use super::bytes::{Bytes, each_file};
use super::format::Format;
use super::options::{Options, Piece};
use super::source::Source;
use super::{
    Layout, Material, Metadata, Sink, build_even_empty, conllu, delimited, gutenberg, html, json,
    plain, subtitles, unless_empty, vertical, xml,
};
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

const NO_COLUMNS: &str = "columns= is for vertical files: name a text column with text=";

/// Reads files, in the order given. `-` is standard input. A path may go on inside an archive,
/// with a folder, a file or a pattern.
pub fn read_files(paths: &[PathBuf], options: &Options, job: &Job) -> Result<(Corpus, Metadata)> {
    read_shard(paths, options, job).and_then(unless_empty)
}

/// [`read_files`] for a part of a text, whose documents may all be empty.
pub fn read_shard(paths: &[PathBuf], options: &Options, job: &Job) -> Result<(Corpus, Metadata)> {
    let is_text = matches!(options.split, Material::Unicode | Material::Whitespace);
    ensure!(is_text, Input, "split must be unicode or whitespace");
    // A file that its name rules out is reported before any time is spent on the others.
    let formats =
        paths.iter().map(|path| options.format.map_or_else(|| Format::named_by(path), Ok));
    let formats = formats.collect::<Result<Vec<_>>>()?;
    let mut reading =
        Reading::new(options, formats.first().is_some_and(|first| first.is_annotated()), job);
    match reading.all(paths) {
        // Only the first file itself can tell whether the corpus is annotated.
        Err(_) if reading.guessed_wrong => {
            Reading::new(options, !reading.annotated, job).all(paths)
        }
        outcome => outcome,
    }
}

struct Reading<'a> {
    options: &'a Options,
    annotated: bool,
    guessed_wrong: bool,
    has_vertical: bool,
    /// The files so far, each after the number of the path that led to it.
    files: Vec<(usize, String)>,
    inner_keys: Option<json::InnerKeys>,
    job: &'a Job,
}

impl<'a> Reading<'a> {
    fn new(options: &'a Options, annotated: bool, job: &'a Job) -> Self {
        let inner_keys = options.fields.is_none().then(json::InnerKeys::default);
        Self {
            options,
            annotated,
            guessed_wrong: false,
            has_vertical: false,
            files: Vec::new(),
            inner_keys,
            job,
        }
    }

    fn all(&mut self, paths: &[PathBuf]) -> Result<(Corpus, Metadata)> {
        let Self { options, job, .. } = *self;
        let (paths, selections): (Vec<_>, Vec<_>) =
            paths.iter().map(|path| Selection::split(path)).unzip();
        let bytes =
            paths.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
        job.begin("reading", bytes);
        let material = if self.annotated { Material::Annotated } else { options.split };
        let layout = Layout { material, document: options.document, wrapped: options.wrapped };
        let (corpus, mut metadata) = build_even_empty(layout, bytes as usize, job, |sink| {
            sink.keep_only(options.fields.clone());
            let mut selections = selections.iter().enumerate();
            each_file(&paths, job, |path, bytes| {
                let (number, selection) = selections.next().expect("one for each path");
                let Some(selection) = selection else {
                    return self.file(number, path, bytes, None, sink);
                };
                let bytes = bytes.map_err(Error::io("read", path.display()))?;
                archive::each_member(
                    path,
                    bytes,
                    selection,
                    job,
                    &mut |member, bytes, allowance| {
                        self.file(number, member, Ok(bytes), Some(allowance), sink)
                    },
                )
            })
        })?;
        ensure!(options.columns.is_none() || self.has_vertical, Input, "{NO_COLUMNS}");
        if let Some(keys) = &self.inner_keys {
            keys.settle(&mut metadata.fields);
        }
        self.as_in_folders(corpus, metadata)
    }

    fn file(
        &mut self,
        number: usize,
        path: &Path,
        bytes: io::Result<Bytes>,
        allowance: Option<&Allowance>,
        sink: &mut Sink,
    ) -> Result<()> {
        let Options { format, ref encoding, document, ref text, ref columns, piece, .. } =
            *self.options;
        let text = text.as_deref();
        // In any other file, what looks like a declaration is quoted or left over from a conversion.
        let named = format.or_else(|| Format::named_by(path).ok());
        let may_declare = matches!(named, Some(Format::Tei | Format::Xml | Format::Html));
        let encoding = encoding.as_deref().or((!may_declare).then_some("utf-8"));
        let mut source = Source::new(path, bytes, encoding, self.job)?;
        let name = source.name.clone();
        let format = match piece {
            Some(Piece { start, end, format, .. }) => {
                source = source.only(path, start..end)?;
                format
            }
            None => Format::of(&mut source, path, format, text)?,
        };
        self.check(format, path, &source.name)?;
        sink.file(&name)?;
        self.files.push((number, name));
        let inner_keys = self.inner_keys.as_mut();
        match format {
            Format::Text => plain::read(source, piece.map(|piece| piece.wrapping), sink),
            Format::Gutenberg => gutenberg::read(source, sink),
            Format::Wikiextractor => plain::read_wikiextractor(source, sink),
            Format::Jsonl => json::read_lines(source, text, inner_keys, sink),
            Format::Json => json::read(source, text, inner_keys, sink),
            Format::Csv => delimited::read(source, b',', text, sink),
            Format::Tsv => delimited::read(source, b'\t', text, sink),
            Format::Conllu => conllu::read(source, document, sink),
            Format::Vertical => vertical::read(source, columns.as_deref(), sink),
            Format::Tei => xml::tei::read(source, sink),
            Format::Xml => xml::records::read(source, text, sink),
            Format::Html => html::read(source, sink),
            Format::Docx => xml::docx::read(source, allowance, sink),
            Format::Subtitles => subtitles::read(source, document, sink),
        }
    }

    /// Fails if a file in this format does not go with the options or with the files before it.
    fn check(&mut self, format: Format, path: &Path, name: &str) -> Result<()> {
        use Format::{Csv, Json, Jsonl, Tsv, Xml};
        let Options { text, columns, .. } = self.options;
        ensure!(
            text.is_none() || matches!(format, Csv | Tsv | Jsonl | Json | Xml),
            Input,
            "text= names a column, key or element, but {name} is not read as a table, JSON or \
             XML: set format="
        );
        if format.is_annotated() == self.annotated {
            self.has_vertical |= format == Format::Vertical;
            ensure!(columns.is_none() || self.annotated, Input, "{NO_COLUMNS}");
            return Ok(());
        }
        let Some((_, first)) = self.files.first() else {
            // A pipe cannot be read a second time.
            self.guessed_wrong = path.ancestors().any(Path::is_file);
            return Err(Error::Input(format!(
                "{name} looks like annotated text: set format= to \"conllu\", \"vertical\" or \"text\""
            )));
        };
        let (one, other) = if self.annotated { (&**first, name) } else { (name, &**first) };
        Err(Error::Input(format!(
            "{one} is annotated but {other} is not: choose one kind with a pattern such as *.conllu"
        )))
    }

    /// The corpus with each archive's files in the order of their names, which a tar's need not
    /// have. Of two with one name, the later stands, as it would on unpacking.
    fn as_in_folders(&self, corpus: Corpus, mut metadata: Metadata) -> Result<(Corpus, Metadata)> {
        if self.files.is_sorted_by(|first, second| first < second) {
            return Ok((corpus, metadata));
        }
        let last: std::collections::BTreeMap<_, _> = self.files.iter().zip(0..).collect();
        let files = corpus.document_files.all()?;
        let documents_of = |&file: &u32| {
            files.partition_point(|&other| other < file)
                ..files.partition_point(|&other| other <= file)
        };
        let order: Vec<usize> = last.values().flat_map(documents_of).collect();
        let records = metadata.document_records.all()?;
        metadata.document_records = Vec::from_iter(order.iter().map(|&at| records[at])).into();
        Ok((corpus.select(&order, self.job)?, metadata))
    }
}
