//! The `lexspace._core` extension module. It converts, releases the GIL and maps errors.

mod arrays;
mod call;
mod concordance;
mod copies;
mod corpus;
mod counts;
mod dense;
mod documents;
mod embedding;
mod encodings;
mod files;
mod formats;
mod hypernymy;
mod measure;
mod metadata;
mod paths;
mod phrases;
mod read;
mod record;
mod resample;
mod senses;
mod shards;
mod space;
mod spreadsheet;
mod tables;
mod thesaurus;
mod vocabulary;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        concordance::{PyHits, words_per_document},
        copies::{cut_to_comments, find_originals, link_documents},
        corpus::PyCorpus,
        counts::{PyCounts, PyLocated, check_context, check_terms, list_words, weights},
        dense::{blend, sgns_phrase_step, sgns_step, train_sgns, truncated_svd},
        documents::read_documents,
        embedding::PyEmbedding,
        files::{PyLock, remove, rename, write_atomically},
        formats::{
            read_cooccur, read_triples, read_vectors, write_cooccur, write_triples, write_vectors,
        },
        hypernymy::PyHypernymy,
        measure::{PyObserved, PyScorer, analogy_scores, measures, ranks},
        metadata::{PyColumn, is_missing},
        paths::{is_archive, is_visible},
        phrases::Phrases,
        read::{read_files, read_ids},
        record::PyRecord,
        resample::{PyIndex, PyResampler},
        senses::PySenses,
        shards::Shards,
        space::PySpace,
        spreadsheet::csv_lines,
        tables::{read_batches, read_sheet, read_table, text_column},
        thesaurus::PyThesaurus,
        vocabulary::{
            PyVocabulary, acronyms, cut_for, function_words, function_words_among, language_of,
            query_words, stems, stop_words,
        },
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Panics are caught and raised as exceptions, so they need not be printed too.
        std::panic::set_hook(Box::new(|_| {}));
        lexspace::read::OTHER_ENCODINGS.get_or_init(|| crate::encodings::decoder);
        // NumPy's C API loads on first use, and a Ctrl-C at that moment would be a panic.
        module.py().import("numpy")?;
        numpy::PyArray1::<u8>::zeros(module.py(), 0, false);
        module.add("COMPRESSIONS", lexspace::read::COMPRESSIONS)?;
        module.add("MEANING_DIMENSIONS", lexspace::resample::DIMENSIONS)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
