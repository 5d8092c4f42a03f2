//! Making a corpus from a Python iterator, which is read a batch at a time.

use std::borrow::Cow;

use lexspace::Error;
use lexspace::corpus::Token;
use lexspace::read::{self, Annotation, Layout, Material, Sink};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyIterator, PyString};

use crate::call::{Plain, Resources, options, raise, run_with};
use crate::corpus::PyCorpus;
use crate::vocabulary::as_word;

/// A text of more bytes than this is added without the GIL.
const LONG: usize = 1 << 18;

/// Documents that are strings, iterables of tokens, or iterables of annotated sentences.
#[pyfunction]
pub fn read_documents(
    py: Python<'_>,
    documents: Py<PyIterator>,
    layout: &Plain<'_>,
    resources: Resources,
) -> PyResult<PyCorpus> {
    let layout: Layout = options(layout)?;
    let mut feeder =
        Feeder { documents, material: layout.material, current: None, long: None, raised: None };
    let built = run_with(py, resources, |job| {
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

/// Half of an emoji that was cut off (a lone surrogate) becomes U+FFFD, as it does in a JSON file.
fn as_text<'a>(text: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    match text.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy()),
        Err(_) => as_word(text).map(Cow::Borrowed),
    }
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
            self.begin(&document, sink)?;
            if self.long.is_some() {
                break;
            }
        }
        Ok(true)
    }

    /// Adds a document that is a short text, and otherwise sets `long` or `current`.
    fn begin(&mut self, document: &Bound<'_, PyAny>, sink: &mut Sink) -> Result<(), Failure> {
        let (number, is_text) = (sink.records(), document.is_instance_of::<PyString>());
        let misuse = |wanted: &str| {
            let kind = document.get_type().name().map(|name| name.to_string()).unwrap_or_default();
            raise("UsageError", format!("document {number} is a {kind}, not {wanted}"))
        };
        sink.record(1, false)?;
        if matches!(self.material, Material::Tokens | Material::Annotated) {
            let is_bare = is_text || document.is_instance_of::<PyBytes>();
            let items = document.try_iter().ok().filter(|_| !is_bare);
            let items = items.ok_or_else(|| misuse("a list of tokens: for strings use from_texts"));
            self.current = Some(items?.unbind());
        } else if !is_text {
            return Err(misuse("a string: for lists of tokens use from_tokens").into());
        } else {
            match as_text(document)? {
                text if text.len() <= LONG => sink.text(&text)?,
                Cow::Borrowed(_) => self.long = Some(document.extract()?),
                Cow::Owned(text) => {
                    self.long = Some(PyString::new(document.py(), &text).try_into()?)
                }
            }
        }
        Ok(())
    }

    fn item(&self, item: &Bound<'_, PyAny>, sink: &mut Sink) -> Result<(), Failure> {
        if self.material == Material::Tokens {
            return Ok(sink.token(&as_text(item)?)?);
        }
        sink.line(1)?;
        for (form, lemma, pos, relation, head, spaced) in item.extract::<Vec<Annotated>>()? {
            let token = Token { form: &form, lemma: &lemma, pos: &pos, relation: &relation };
            sink.annotated(token, Annotation { head, spaced, multiword: None })?;
        }
        Ok(())
    }
}
