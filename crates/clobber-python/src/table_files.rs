//! What reading a saved table takes from the library.

use std::fs::File;
use std::path::PathBuf;

use clobber::table::{Entry, Table};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Fails unless this release reads the document.
#[pyfunction]
pub(crate) fn check_table(document: &str) -> PyResult<()> {
    Table::from_json(document).map(drop).map_err(invalid)
}

/// Fails unless the text is one entry.
#[pyfunction]
pub(crate) fn check_entry(entry: &str) -> PyResult<()> {
    serde_json::from_str::<Entry>(entry).map(drop).map_err(invalid)
}

/// The rows of a CSV file, each with its line. Python's own reader refuses a long value, unless its
/// limit is raised for the whole process.
#[pyclass(module = "clobber._native")]
pub(crate) struct CsvRows(csv::StringRecordsIntoIter<File>);

#[pymethods]
impl CsvRows {
    #[new]
    fn new(path: PathBuf) -> PyResult<CsvRows> {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).trim(csv::Trim::All);
        Ok(CsvRows(reader.from_reader(File::open(path)?).into_records()))
    }

    fn __iter__(rows: PyRef<'_, Self>) -> PyRef<'_, Self> {
        rows
    }

    fn __next__(&mut self) -> PyResult<Option<(u64, Vec<String>)>> {
        let row = self.0.next().transpose().map_err(invalid)?;
        let line = |row: &csv::StringRecord| row.position().map_or(0, csv::Position::line);
        Ok(row.map(|row| (line(&row), row.iter().map(String::from).collect())))
    }
}
