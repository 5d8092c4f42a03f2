//! Making corpora from files and from Python's own objects.

use std::path::PathBuf;

use lexspace::Error;
use lexspace::corpus::Token;
use lexspace::read::{self, Annotation, Layout, Material, Metadata, Sink};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyIterator, PyString};

use crate::call::{Resources, options, raise, run};
use crate::corpus::PyCorpus;
use crate::record::view;
use crate::vocabulary::as_word;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyFields>()?;
    module.add_function(wrap_pyfunction!(read_files, module)?)?;
    module.add_function(wrap_pyfunction!(read_lines, module)?)?;
    module.add_function(wrap_pyfunction!(read_table, module)?)?;
    module.add_function(wrap_pyfunction!(read_documents, module)?)?;
    module.add_function(wrap_pyfunction!(read_ids, module)?)
}

/// The fields of the records that were read, converted only if they are asked for.
#[pyclass(frozen, name = "Fields", module = "lexspace._core")]
struct PyFields(Metadata);

#[pymethods]
impl PyFields {
    fn names(&self) -> Vec<&str> {
        self.0.fields.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn values(&self, field: usize) -> Vec<&str> {
        self.0.fields[field].1.iter().collect()
    }

    fn document_records<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u64>>> {
        view(py, &self.0.document_records)
    }
}

#[pyfunction]
fn read_files(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    how: &str,
    resources: Resources,
) -> PyResult<(PyCorpus, PyFields)> {
    let how = options(how)?;
    let (corpus, fields) = run(py, resources, |job| read::read_files(&paths, &how, job))?;
    Ok((PyCorpus(corpus), PyFields(fields)))
}

#[pyfunction]
fn read_table(
    py: Python<'_>,
    path: PathBuf,
    encoding: &str,
    key: &str,
) -> PyResult<Vec<Vec<String>>> {
    run(py, Resources::default(), |job| read::read_table(&path, encoding, key, job))
}

#[pyfunction]
fn read_lines(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    run(py, Resources::default(), |job| read::read_lines(&path, job))
}

/// Documents that are strings, iterables of tokens, or iterables of annotated sentences.
#[pyfunction]
fn read_documents(
    py: Python<'_>,
    documents: Py<PyIterator>,
    layout: &str,
    resources: Resources,
) -> PyResult<PyCorpus> {
    let layout: Layout = options(layout)?;
    let mut feeder =
        Feeder { documents, material: layout.material, current: None, long: None, raised: None };
    let built = run(py, resources, |job| {
        read::build(layout, 0, job, |sink| {
            sink.file("")?;
            // The GIL is held to copy a batch, and released to hand it on.
            while sink.holding(|sink| Python::attach(|py| feeder.fill(py, sink)))? {
                feeder.long.take().map_or(Ok(()), |text| sink.text(&text))?;
            }
            Ok(())
        })
    });
    feeder.raised.map_or(built, Err).map(|(corpus, _)| PyCorpus(corpus))
}

struct Feeder {
    documents: Py<PyIterator>,
    material: Material,
    /// The tokens or sentences that are left of the current document.
    current: Option<Py<PyIterator>>,
    /// A text of many batches, to be added once the GIL has been released.
    long: Option<PyBackedStr>,
    raised: Option<PyErr>,
}

/// Form, lemma, POS, relation, the distance to the head, and whether a space comes before.
type Annotated = (PyBackedStr, PyBackedStr, PyBackedStr, PyBackedStr, Option<i32>, bool);

enum Failure {
    Core(Error),
    Python(PyErr),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl Feeder {
    /// Fills one batch, and says whether there may be more.
    fn fill(&mut self, py: Python<'_>, sink: &mut Sink) -> lexspace::Result<bool> {
        self.try_fill(py, sink).map_err(|failure| match failure {
            Failure::Core(error) => error,
            Failure::Python(error) => {
                self.raised = Some(error);
                Error::Interrupted
            }
        })
    }

    fn try_fill(&mut self, py: Python<'_>, sink: &mut Sink) -> Result<bool, Failure> {
        let mut documents = self.documents.bind(py).clone();
        while !sink.is_full() {
            if let Some(items) = self.current.take() {
                for item in items.bind(py) {
                    self.item(&item?, sink)?;
                    if sink.is_full() {
                        self.current = Some(items);
                        return Ok(true);
                    }
                }
            }
            let Some(document) = documents.next().transpose()? else { return Ok(false) };
            sink.record(1, false)?;
            let is_text = document.is_instance_of::<PyString>();
            let misuse = |wanted: &str| {
                let kind =
                    document.get_type().name().map(|name| name.to_string()).unwrap_or_default();
                raise(
                    "UsageError",
                    format!("document {} is a {kind}, not {wanted}", sink.records() - 1),
                )
            };
            match self.material {
                Material::Unicode | Material::Whitespace
                    if is_text && document.len()? > 1 << 18 =>
                {
                    as_word(&document)?;
                    self.long = Some(document.extract()?);
                    return Ok(true);
                }
                Material::Unicode | Material::Whitespace if is_text => {
                    sink.text(as_word(&document)?)?
                }
                Material::Unicode | Material::Whitespace => {
                    Err(misuse("a string: for lists of tokens use from_tokens"))?
                }
                _ => {
                    let items = document
                        .try_iter()
                        .ok()
                        .filter(|_| !is_text && !document.is_instance_of::<PyBytes>());
                    self.current = Some(
                        items
                            .ok_or_else(|| misuse("a list of tokens: for strings use from_texts"))?
                            .unbind(),
                    );
                }
            }
        }
        Ok(true)
    }

    fn item(&self, item: &Bound<'_, PyAny>, sink: &mut Sink) -> Result<(), Failure> {
        if self.material == Material::Tokens {
            return Ok(sink.token(as_word(item)?)?);
        }
        sink.line(1)?;
        for (form, lemma, pos, relation, head, spaced) in item.extract::<Vec<Annotated>>()? {
            let token = Token { form: &form, lemma: &lemma, pos: &pos, relation: &relation };
            sink.annotated(token, Annotation { head, spaced, multiword: None })?;
        }
        Ok(())
    }
}

/// Documents of token ids: document `i` is `ids[bounds[i]..bounds[i + 1]]`.
#[pyfunction]
fn read_ids(
    py: Python<'_>,
    ids: PyReadonlyArray1<'_, u32>,
    bounds: PyReadonlyArray1<'_, u64>,
    words: Vec<PyBackedStr>,
    resources: Resources,
) -> PyResult<PyCorpus> {
    let (ids, bounds) = (ids.as_slice()?, bounds.as_slice()?);
    let words = words.iter().collect();
    run(py, resources, |job| lexspace::corpus::Corpus::from_ids(ids, bounds, words, job))
        .map(PyCorpus)
}
