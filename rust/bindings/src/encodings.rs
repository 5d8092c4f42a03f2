//! Python's codecs, for the encodings that the core lacks.

use lexspace::read::Decode;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

pub fn decoder(name: &str) -> Option<Decode> {
    let decoder = Python::attach(|py| {
        // This refuses the codecs that are not for text, such as `zlib`.
        PyString::new(py, "a").call_method1("encode", (name,))?;
        let class = py.import("codecs")?.call_method1("getincrementaldecoder", (name,))?;
        class.call0().map(Bound::unbind)
    });
    let decoder = decoder.ok()?;
    Some(Box::new(move |bytes, text, last| {
        Python::attach(|py| {
            let mut decode = |bytes: &[u8], last: bool| -> PyResult<()> {
                let decoded = decoder.bind(py).call_method1("decode", (bytes, last))?;
                text.push_str(&decoded.extract::<PyBackedStr>()?);
                Ok(())
            };
            let Err(error) = decode(bytes, last) else { return true };
            // The text up to the fault tells its line.
            if let Ok(start) = error.value(py).getattr("start").and_then(|at| at.extract::<usize>())
            {
                decode(&bytes[..start.min(bytes.len())], false).ok();
            }
            false
        })
    }))
}
