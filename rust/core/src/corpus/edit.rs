//! New corpora from old ones, without reading any text again.

use std::sync::Arc;

use super::{Corpus, Layers, SPACED, type_of};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Strings};
use crate::words::Interner;
use crate::{Result, ensure};

impl Corpus {
    /// The given documents, in the given order. The table of types is shared, unused types and all.
    pub fn select(&self, documents: &[usize], job: &Job) -> Result<Self> {
        let count = self.document_count();
        ensure!(
            documents.iter().all(|&document| document < count),
            Input,
            "the corpus has only {count} documents"
        );
        let mut copy = Copier::new(job)?;
        for &document in documents {
            copy.document(self, document, |type_id| type_id as u32, 0)?;
        }
        let numbers = documents.iter().map(|&document| self.number_of(document));
        let numbers = numbers.collect::<Result<Vec<_>>>()?.into();
        Ok(copy.finish(Self { numbers, ..self.clone() }))
    }

    /// The corpora one after another. Selections from one corpus keep their documents' numbers.
    pub fn concat(corpora: &[&Self], job: &Job) -> Result<Self> {
        ensure!(!corpora.is_empty(), Input, "give at least one corpus to join");
        let first = corpora[0];
        let (mut copy, mut types) = (Copier::new(job)?, Interner::new(first.types.len(), job)?);
        let mut files: Vec<&str> = Vec::new();
        for corpus in corpora {
            first.check_alike(corpus)?;
            let new_ids = types.intern_list(&corpus.types)?;
            let new_ids = &*new_ids;
            for document in 0..corpus.document_count() {
                copy.document(corpus, document, |type_id| new_ids[type_id], files.len() as u32)?;
            }
            files.extend(corpus.files.iter());
        }
        let wrapped = corpora.iter().map(|corpus| corpus.wrapped).sum();
        let (types, files) = (types.finish(), files.into_iter().collect());
        let is_selection = |corpus: &&Self| {
            !corpus.numbers.is_empty() && corpus.types == first.types && corpus.files == first.files
        };
        let mut numbers = Vec::new();
        if corpora.iter().all(is_selection) {
            corpora
                .iter()
                .try_for_each(|corpus| corpus.numbers.all().map(|own| numbers.extend(own)))?;
        }
        Ok(copy.finish(Self { types, files, wrapped, numbers: numbers.into(), ..first.clone() }))
    }

    /// The same lines and documents with other tokens, one for each old one.
    pub fn with_tokens(&self, types: Strings, tokens: Array<u32>) -> Self {
        assert_eq!(tokens.len(), self.tokens.len());
        Self { types, tokens, cache: Arc::default(), ..self.clone() }
    }

    /// Fails unless both were split and annotated in the same way.
    pub(crate) fn check_alike(&self, other: &Self) -> Result<()> {
        ensure!(
            (self.split, self.layers) == (other.split, other.layers),
            Input,
            "cannot join a corpus of {} with one of {}: read both in the same way",
            self.describe_tokens(),
            other.describe_tokens()
        );
        ensure!(
            self.split == super::Split::Given || self.edition == other.edition,
            Input,
            "cannot join a corpus saved in format version 1 with a newer one, whose words are cut \
             and folded differently: read its text again"
        );
        Ok(())
    }

    fn describe_tokens(&self) -> String {
        let Layers { lemma, pos, dependencies } = self.layers;
        let layers = [(lemma, " +lemma"), (pos, " +pos"), (dependencies, " +dependencies")];
        let layers: String = layers.iter().filter(|layer| layer.0).map(|layer| layer.1).collect();
        format!("{:?} tokens{layers}", self.split).to_lowercase()
    }
}

struct Copier<'j> {
    tokens: Buffer<u32>,
    heads: Buffer<i32>,
    lines: Buffer<u64>,
    line_numbers: Buffer<u64>,
    paragraphs: Buffer<u64>,
    documents: Buffer<u64>,
    document_files: Buffer<u32>,
    job: &'j Job,
}

impl<'j> Copier<'j> {
    fn new(job: &'j Job) -> Result<Self> {
        let bounds = || job.zeros(Access::Sequential, 1);
        Ok(Self {
            tokens: job.buffer(Access::Sequential),
            heads: job.buffer(Access::Sequential),
            lines: bounds()?,
            line_numbers: job.buffer(Access::Sequential),
            paragraphs: bounds()?,
            documents: bounds()?,
            document_files: job.buffer(Access::Sequential),
            job,
        })
    }

    fn document(
        &mut self,
        from: &Corpus,
        document: usize,
        new_type: impl Fn(usize) -> u32,
        first_file: u32,
    ) -> Result<()> {
        let (documents, lines, paragraphs) =
            (from.documents.all()?, from.lines.all()?, from.paragraphs.all()?);
        let (first, last) = (documents[document], documents[document + 1]);
        let (start, end) = (lines[first as usize], lines[last as usize]);
        let (token_base, line_base) = (self.tokens.len() as u64, self.line_numbers.len() as u64);
        for run in chunks(start as usize..end as usize, 1 << 18) {
            self.job.check()?;
            let renumber = |&token: &u32| new_type(type_of(token)) | token & SPACED;
            self.tokens
                .extend(&from.tokens.get(run.clone())?.iter().map(renumber).collect::<Vec<_>>())?;
            if from.layers.dependencies {
                self.heads.extend(from.heads.get(run)?)?;
            }
        }
        for line_end in &lines[first as usize + 1..last as usize + 1] {
            self.lines.push(line_end - start + token_base)?;
        }
        let later = &paragraphs[paragraphs.partition_point(|&line| line <= first)..];
        for paragraph_end in later.iter().take_while(|&&line| line <= last) {
            self.paragraphs.push(paragraph_end - first + line_base)?;
        }
        self.line_numbers.extend(from.line_numbers.get(first as usize..last as usize)?)?;
        self.documents.push(self.line_numbers.len() as u64)?;
        self.document_files.push(first_file + from.document_files.all()?[document])
    }

    fn finish(self, rest: Corpus) -> Corpus {
        Corpus {
            tokens: self.tokens.into(),
            heads: self.heads.into(),
            lines: self.lines.into(),
            line_numbers: self.line_numbers.into(),
            paragraphs: self.paragraphs.into(),
            documents: self.documents.into(),
            document_files: self.document_files.into(),
            cache: Arc::default(),
            ..rest
        }
    }
}
