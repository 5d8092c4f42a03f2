//! Calling into the core: options in, the GIL released, Ctrl-C and progress, errors out.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lexspace::Error;
use lexspace::error::guarded;
use lexspace::runtime::{Job, Progress};
use lexspace::storage::{self, Strings};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

/// Calls that end sooner show no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// `(threads, memory, scratch)`, as `lexspace._base.options.resources` makes it.
#[derive(Default, FromPyObject)]
pub struct Resources(Option<usize>, Option<usize>, Option<PathBuf>);

/// Runs `work` as a job, without the GIL. A panic in it is raised as an `InternalError`.
pub fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Job) -> lexspace::Result<T> + Send,
) -> PyResult<T> {
    run_with(py, Resources::default(), work)
}

/// [`run`] with the caller's own limits.
pub fn run_with<T: Send>(
    py: Python<'_>,
    Resources(threads, memory, scratch): Resources,
    work: impl FnOnce(&Job) -> lexspace::Result<T> + Send,
) -> PyResult<T> {
    let job = Job::new(lexspace::runtime::Resources { threads, memory, scratch }).or_raise()?;
    let watch = Arc::new(Mutex::new(Watch { started: Instant::now(), bar: None, raised: None }));
    let watcher = watch.clone();
    let job = job.watched(move |progress| watcher.lock().expect("not poisoned").report(progress));
    storage::begin_call();
    let outcome = py.detach(|| guarded(|| work(&job)));

    let mut watch = watch.lock().expect("not poisoned");
    if let Some(bar) = watch.bar.take() {
        bar.call_method0(py, "close")?;
    }
    watch.raised.take().map_or_else(|| outcome.or_raise(), Err)
}

/// Strings that are to be read outside [`run`], unless their file has changed.
pub fn unchanged(strings: &Strings) -> PyResult<&Strings> {
    storage::begin_call();
    strings.check_unchanged().or_raise().map(|()| strings)
}

struct Watch {
    started: Instant,
    bar: Option<Py<PyAny>>,
    raised: Option<PyErr>,
}

impl Watch {
    /// Shows progress, and returns false if a signal handler has raised an exception.
    fn report(&mut self, Progress { stage, done, total }: Progress) -> bool {
        let outcome = Python::attach(|py| {
            py.check_signals()?;
            if self.bar.is_none() && self.started.elapsed() > PATIENCE {
                self.bar =
                    Some(py.import("lexspace._base.progress")?.call_method0("Bar")?.unbind());
            }
            self.bar
                .as_ref()
                .map(|bar| bar.call_method1(py, "show", (stage, done, total)))
                .transpose()
        });
        self.raised = outcome.err();
        self.raised.is_none()
    }
}

/// Plain Python data, whose shape `_core.pyi` states for the type checker.
pub type Plain<'py> = Bound<'py, PyAny>;

/// The core's form of some options. An error names the option that is wrong.
pub fn options<T: DeserializeOwned>(given: &Plain<'_>) -> PyResult<T> {
    serde_path_to_error::deserialize(plain(given, &"an option")?)
        .map_err(|error| Error::Input(error.to_string()))
        .or_raise()
}

/// Stricter than `pythonize`, which takes any object for a truth value and lets NaN through.
fn plain(value: &Plain<'_>, name: &dyn Display) -> PyResult<Value> {
    let invalid = |problem: &str| raise("InputError", format!("{name} must be {problem}"));
    Ok(if value.is_none() {
        Value::Null
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str().map_err(|_| invalid(&format!("valid Unicode, not {text:?}")))?.into()
    } else if let Ok(dict) = value.cast::<PyDict>() {
        let entries = dict.iter().map(|(key, item)| Ok((key.to_string(), plain(&item, &key)?)));
        entries.collect::<PyResult<_>>()?
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|item| plain(&item?, name)).collect::<PyResult<_>>()?
    } else if let Ok(truth) = value.extract::<bool>() {
        truth.into()
    } else if let Ok(whole) = value.extract::<i64>() {
        whole.into()
    } else if let Ok(number) = value.extract::<f64>() {
        let finite = Number::from_f64(number);
        finite.ok_or_else(|| invalid(&format!("a finite number, not {number}")))?.into()
    } else {
        return Err(raise("UsageError", format!("{value:?} cannot be used as an option")));
    })
}

/// Turns the core's errors into the exceptions of `lexspace.errors`.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for lexspace::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let class = match &error {
                Error::Input(_) | Error::Empty(_) => "InputError",
                Error::Limit(_) => "LimitError",
                Error::UnknownWord(_) => "UnknownWordError",
                Error::Damaged(_) => "DamagedFileError",
                Error::Io { source, .. } if source.kind() == ErrorKind::NotFound => {
                    "MissingFileError"
                }
                Error::Io { .. } => "FileError",
                Error::Internal(_) => "InternalError",
                Error::Interrupted => return PyKeyboardInterrupt::new_err(()),
            };
            raise(class, error.to_string())
        })
    }
}

/// An exception of the named class in `lexspace.errors`.
pub fn raise(class: &str, message: String) -> PyErr {
    Python::attach(|py| {
        let exception =
            py.import("lexspace.errors").and_then(|errors| errors.call_method1(class, (message,)));
        exception.map_or_else(|failure| failure, PyErr::from_value)
    })
}
