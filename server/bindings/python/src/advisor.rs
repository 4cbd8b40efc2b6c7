//! The advisor and its answers.

use std::borrow::Cow;

use coachlang_core::advisor::{self as core, Error, Owner, Positions, Situation, Team, Vec2};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::value_error;

#[pyclass(module = "coachlang")]
pub struct Advisor(core::Advisor);

#[pyclass(module = "coachlang", frozen, get_all)]
#[derive(Default)]
pub struct Heard {
    error: Option<String>,
    freeform: Option<String>,
}

#[pyclass(module = "coachlang", frozen, eq)]
#[derive(PartialEq)]
pub struct Order(core::Order);

#[pymethods]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
impl Advisor {
    #[new]
    fn new() -> Self {
        Self(core::Advisor::new())
    }

    fn hear(&mut self, datagram: &Bound<PyAny>) -> PyResult<Heard> {
        let outcome = match datagram.cast::<PyString>() {
            Ok(text) => self.0.hear(&*text.to_string_lossy()),
            Err(_) => self.0.hear(datagram.extract::<Cow<[u8]>>()?),
        };
        let mut heard = Heard::default();
        match outcome {
            Ok(core::Heard::Freeform(text)) => heard.freeform = Some(text),
            Ok(core::Heard::Advice | core::Heard::Other) => {}
            Err(error) => {
                let logging = datagram.py().import("logging")?;
                let logger = logging.call_method1("getLogger", ("coachlang",))?;
                logger.call_method1("warning", ("%s", error.to_string()))?;
                heard.error = Some(error.to_string());
            }
        }
        Ok(heard)
    }

    #[pyo3(signature = (player, *, ball=None, mode=None, owner=None, time=None, score=None, players=None))]
    fn orders(
        &mut self,
        player: i64,
        ball: Option<[f64; 2]>,
        mode: Option<&str>,
        owner: Option<&str>,
        time: Option<u32>,
        score: Option<[u32; 2]>,
        players: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Order>> {
        let situation = situation(ball, mode, owner, time, score, players)?;
        let number = u8::try_from(player).map_err(|_| value_error(Error::NoSuchPlayer(player)))?;
        answer(self.0.orders(number, &situation))
    }

    #[pyo3(signature = (player, *, ball=None, mode=None, owner=None, time=None, score=None, players=None))]
    fn descriptions(
        &mut self,
        player: &str,
        ball: Option<[f64; 2]>,
        mode: Option<&str>,
        owner: Option<&str>,
        time: Option<u32>,
        score: Option<[u32; 2]>,
        players: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Order>> {
        let situation = situation(ball, mode, owner, time, score, players)?;
        let (team, number) = named_player(player)?;
        answer(self.0.descriptions(team, number, &situation))
    }
}

fn answer(orders: Result<&[core::Order], Error>) -> PyResult<Vec<Order>> {
    match orders {
        Ok(orders) => Ok(orders.iter().cloned().map(Order).collect()),
        Err(error @ Error::Internal(_)) => Err(PyRuntimeError::new_err(error.to_string())),
        Err(error) => Err(value_error(error)),
    }
}

fn situation(
    ball: Option<[f64; 2]>,
    mode: Option<&str>,
    owner: Option<&str>,
    time: Option<u32>,
    score: Option<[u32; 2]>,
    players: Option<&Bound<PyAny>>,
) -> PyResult<Situation> {
    Ok(Situation {
        ball: ball.map(point),
        mode: mode.map(|text| read(text, str::parse)).transpose()?,
        owner: owner.map(|text| read(text, str::parse)).transpose()?,
        time,
        score: score.map(Into::into),
        players: players.map(positions).transpose()?.unwrap_or_default(),
    })
}

fn point([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x, y)
}

fn read<T>(text: &str, parse: fn(&str) -> Result<T, String>) -> PyResult<T> {
    parse(text).map_err(|help| value_error(format!("cannot read {text:?}; {help}")))
}

fn named_player(text: &str) -> PyResult<(Team, u8)> {
    read(text, |text| match text.parse() {
        Ok(Owner::Player(team, number)) => Ok((team, number)),
        _ => Err("write a team and a number from 1 to 11, as in `our:5`".into()),
    })
}

fn positions(players: &Bound<PyAny>) -> PyResult<Positions> {
    if players.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "give `players` as a list or a mapping, not as one string",
        ));
    }
    let (mut positions, is_mapping) = (Positions::default(), players.cast::<PyMapping>().is_ok());
    for item in players.try_iter()? {
        let item = item?;
        let ((team, number), at) = if is_mapping {
            let at: Option<[f64; 2]> = players.get_item(&item)?.extract()?;
            (named_player(item.extract()?)?, at.map(point))
        } else {
            read(item.extract()?, Situation::parse_placed_player)?
        };
        positions.set(team, number, at);
    }
    Ok(positions)
}

#[pymethods]
impl Heard {
    fn __bool__(&self) -> bool {
        self.error.is_none()
    }

    fn __repr__(&self) -> String {
        match (&self.error, &self.freeform) {
            (Some(error), _) => format!("<Heard error={error:?}>"),
            (_, Some(text)) => format!("<Heard freeform={text:?}>"),
            _ => "<Heard>".into(),
        }
    }
}

#[pymethods]
impl Order {
    #[getter]
    fn rule(&self) -> &str {
        &self.0.rule
    }

    #[getter]
    fn action(&self) -> &str {
        self.0.action
    }

    #[getter]
    fn negated(&self) -> bool {
        self.0.negated
    }

    #[getter]
    fn at(&self) -> Option<(f64, f64)> {
        self.0.at.map(|at| (at.x, at.y))
    }

    #[getter]
    fn players(&self) -> Vec<u32> {
        // A `Vec<u8>` would become `bytes`.
        self.0.players.iter().map(u32::from).collect()
    }

    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    fn nearest(&self, point: [f64; 2]) -> Option<(f64, f64)> {
        self.0.nearest(self::point(point)).map(|at| (at.x, at.y))
    }

    fn __repr__(&self) -> String {
        let verb = if self.0.negated { "dont" } else { "do" };
        format!("<Order {verb} {} from {}>", self.0.text, self.0.rule)
    }
}
