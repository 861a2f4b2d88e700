//! The library's errors and warnings as Python's.

use std::ffi::CString;

use gridwright::ErrorKind;
use gridwright_formats::report::with_flags;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

pyo3::import_exception!(gridwright._errors, Error);
pyo3::import_exception!(gridwright._errors, FileError);
pyo3::import_exception!(gridwright._errors, InputError);
pyo3::import_exception!(gridwright._errors, NoLevelError);

/// The exception for an error, with the command line's message.
pub(crate) fn raise(error: gridwright::Error) -> PyErr {
    let message = with_flags(&error.to_string());
    match error.kind() {
        ErrorKind::Input => InputError::new_err(message),
        ErrorKind::Io => FileError::new_err(message),
        ErrorKind::NoLevel => NoLevelError::new_err(message),
        _ => Error::new_err(message),
    }
}

/// Issues warnings at the line that called the package.
pub(crate) fn warn(py: Python, warnings: &[String]) -> PyResult<()> {
    let issue = |text: &String| {
        let message = CString::new(with_flags(&gridwright_core::error::printable(text)))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)
    };
    warnings.iter().try_for_each(issue)
}
