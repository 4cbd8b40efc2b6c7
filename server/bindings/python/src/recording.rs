//! The frames of a recording.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use coachlang::Bytes;
use coachlang_core::advisor::{Owner, Situation, Vec2};
use coachlang_core::recording::{Recording, Side};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::value_error;

#[pyclass(module = "coachlang._native")]
pub struct Frames {
    /// The lock is only there to make it `Sync`.
    recording: Mutex<Recording<Bytes>>,
    side: Side,
}

#[pymethods]
impl Frames {
    #[new]
    fn new(path: PathBuf, team: Option<&str>, side: Option<&str>) -> PyResult<Self> {
        let recording = coachlang::open_recording(&path).map_err(|error| {
            match error.downcast_ref().map(io::Error::kind) {
                None | Some(io::ErrorKind::InvalidData) => value_error(error),
                Some(kind) => io::Error::new(kind, format!("{error:#}")).into(),
            }
        })?;
        let (teams, file) = (recording.teams(), path.display());
        let side = match (team, side) {
            (None, Some(side)) => side.parse(),
            (Some(name), None) => (teams.side_of(name))
                .ok_or_else(|| format!("{file} has no team `{name}`; its teams are {teams}")),
            _ => Err(format!(
                "say which team is ours, with either `team` or `side`; {file} has {teams}"
            )),
        };
        Ok(Self {
            side: side.map_err(value_error)?,
            recording: Mutex::new(recording),
        })
    }

    fn __iter__(own: PyRef<Self>) -> PyRef<Self> {
        own
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let frame = self.recording.get_mut().map_err(value_error)?.next();
        frame
            .map(|frame| keywords(py, &frame.situation(self.side)))
            .transpose()
    }

    fn flaws(&mut self) -> PyResult<String> {
        Ok(self
            .recording
            .get_mut()
            .map_err(value_error)?
            .flaws()
            .to_string())
    }
}

fn keywords<'py>(py: Python<'py>, situation: &Situation) -> PyResult<Bound<'py, PyDict>> {
    let (whole, players, pair) = (PyDict::new(py), PyDict::new(py), |at: Vec2| (at.x, at.y));
    for ((team, number), at) in situation.players.stated() {
        players.set_item(Owner::Player(team, number).to_string(), at.map(pair))?;
    }
    whole.set_item("ball", situation.ball.map(pair))?;
    whole.set_item("mode", situation.mode.map(|mode| mode.to_string()))?;
    whole.set_item("owner", situation.owner.map(|owner| owner.to_string()))?;
    whole.set_item("time", situation.time)?;
    whole.set_item("score", situation.score)?;
    whole.set_item("players", players)?;
    Ok(whole)
}
