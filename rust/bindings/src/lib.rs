//! The `lexspace._core` extension module. It converts, releases the GIL and maps errors.

mod call;
mod corpus;
mod counts;
mod dense;
mod hypernymy;
mod measure;
mod read;
mod record;
mod resample;
mod senses;
mod shards;
mod space;
mod vocabulary;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // Panics are caught and raised as exceptions, so they need not be printed too.
    std::panic::set_hook(Box::new(|_| {}));
    // NumPy's C API loads on first use, and a Ctrl-C at that moment would be a panic.
    module.py().import("numpy")?;
    numpy::PyArray1::<u8>::zeros(module.py(), 0, false);
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    record::register(module)?;
    vocabulary::register(module)?;
    corpus::register(module)?;
    read::register(module)?;
    counts::register(module)?;
    shards::register(module)?;
    space::register(module)?;
    measure::register(module)?;
    resample::register(module)?;
    senses::register(module)?;
    hypernymy::register(module)?;
    dense::register(module)
}
