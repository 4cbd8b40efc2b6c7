//! `coachlang._native`. Its types and their documentation are in `coachlang/_native.pyi`.

mod advisor;
mod recording;
mod scripts;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::advisor::{Advisor, Heard, Order};
    #[pymodule_export]
    use crate::recording::Frames;
    #[pymodule_export]
    use crate::scripts::{build, check, parse};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| coachlang::run(arguments))
    }
}

fn value_error(error: impl std::fmt::Display) -> PyErr {
    pyo3::exceptions::PyValueError::new_err(format!("{error:#}"))
}
