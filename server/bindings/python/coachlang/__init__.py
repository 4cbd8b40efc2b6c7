"""Follow, check and build CLang, the language in which RoboCup 2D coaches advise their players.

>>> advisor = Advisor()
>>> advisor.hear("(hear 12 online_coach_left (advice (50 (true) (do our {7} (pos (pt ball))))))")
<Heard>
>>> [(order.action, order.at) for order in advisor.orders(7, ball=(-20, 10), time=30)]
[('pos', (-20.0, 10.0))]

`check`, `parse` and `build` take a script's text. With `path`, it is read as if it were saved
there: under the `coachlang.toml` that applies, and with the files that it `uses`.
"""

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._native import Advisor, Heard, Order

__all__ = [
    "Advisor",
    "BuildError",
    "Built",
    "Diagnostic",
    "Frame",
    "Heard",
    "Message",
    "Name",
    "Order",
    "build",
    "check",
    "frames",
    "parse",
]
__version__ = _native.VERSION

_Path: TypeAlias = str | PathLike[str]
_Target: TypeAlias = Literal["any", "2001", "11", "19"]


@dataclass(frozen=True)
class Diagnostic:
    """A finding of `check`. Lines and columns count from 1, and columns count characters."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    severity: Literal["error", "warning", "hint"]
    group: str
    code: str
    message: str

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}:{self.column}"
        return f"{where}: {self.severity}[{self.code}]: {self.message}"


@dataclass(frozen=True)
class Message:
    """A `(say …)` that is fit to send, and where it comes from."""

    text: str
    file: str
    line: int


@dataclass(frozen=True)
class Name:
    """A name of the script, and the one by which the players know it."""

    kind: str
    source: str
    sent: str


@dataclass(frozen=True)
class Built:
    """What `build` gives. `report` says what was renamed, renumbered or left out."""

    messages: list[Message]
    names: list[Name]
    report: list[str]


class BuildError(ValueError):
    """The script has errors, which are in `diagnostics`."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Frame(TypedDict):
    """A moment of a match as one team sees it, to be used as in `advisor.orders(7, **frame)`."""

    ball: tuple[float, float]
    mode: str
    owner: str
    time: int
    score: tuple[int, int]
    players: dict[str, tuple[float, float] | None]


def check(
    text: str, target: _Target | None = None, *, path: _Path | None = None
) -> list[Diagnostic]:
    """What `coachlang check` finds."""
    return [Diagnostic(**row) for row in json.loads(_native.check(text, target, path))]


def parse(
    text: str, target: _Target | None = None, *, path: _Path | None = None
) -> list[dict[str, Any]]:
    """The tree of each message, as `coachlang parse` gives it, also of a script with errors."""
    trees: list[dict[str, Any]] = json.loads(_native.parse(text, target, path))
    return trees


def build(
    text: str,
    target: _Target | None = None,
    *,
    path: _Path | None = None,
    server: Literal["11", "19"] = "19",
) -> Built:
    """The script as messages that `server` takes and relays whole. Raises `BuildError`."""
    built = json.loads(_native.build(text, target, path, server))
    if "errors" in built:
        raise BuildError([Diagnostic(**row) for row in built["errors"]])
    return Built(
        messages=[Message(**message) for message in built["messages"]],
        names=[Name(**name) for name in built["names"]],
        report=built["report"],
    )


def frames(
    path: _Path, *, team: str | None = None, side: Literal["left", "right"] | None = None
) -> Iterator[Frame]:
    """The frames of a recording, read as they are needed. Give either our `team` or our `side`.

    One that is cut short or damaged gives what it has, and then a `RuntimeWarning`.
    """
    recording = _native.Frames(path, team, side)

    def each() -> Iterator[Frame]:
        yield from recording
        if flaws := recording.flaws():
            warnings.warn(f"{fspath(path)} {flaws}", RuntimeWarning, stacklevel=2)

    return each()
