from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TypeAlias, final

from typing_extensions import Self

from . import Frame

__all__ = ["VERSION", "Advisor", "Frames", "Heard", "Order", "build", "check", "parse", "run"]

_Path: TypeAlias = str | PathLike[str]
_Players: TypeAlias = Iterable[str] | Mapping[str, Sequence[float] | None]

VERSION: str

@final
class Advisor:
    """Keeps what one team's coach has said, and answers what a player is told."""

    def __new__(cls) -> Self: ...
    def hear(self, datagram: str | bytes | bytearray) -> Heard:
        """Take any datagram that a player receives, or a bare message.

        What cannot be read changes nothing and raises nothing. The reason is in the result, and
        is a warning of the logger `coachlang`.
        """

    def orders(
        self,
        player: int,
        *,
        ball: Sequence[float] | None = None,
        mode: str | None = None,
        owner: str | None = None,
        time: int | None = None,
        score: Sequence[int] | None = None,
        players: _Players | None = None,
    ) -> list[Order]:
        """What our `player` is certainly told, in the order of the script.

        A part left out is unknown. `owner` is as in `"our:5"` or `"none"`, and `players` as in
        `["opp:9=-40,5"]` or `{"opp:9": (-40, 5)}`, where `None` is a player who is absent.
        """

    def descriptions(
        self,
        player: str,
        *,
        ball: Sequence[float] | None = None,
        mode: str | None = None,
        owner: str | None = None,
        time: int | None = None,
        score: Sequence[int] | None = None,
        players: _Players | None = None,
    ) -> list[Order]:
        """What the coach expects a player such as `"opp:9"` to do, which orders nothing."""

@final
class Heard:
    """What came of a datagram. It is false if there is an error."""

    @property
    def error(self) -> str | None:
        """Why it changed nothing."""

    @property
    def freeform(self) -> str | None:
        """The text of a `freeform` message."""

    def __bool__(self) -> bool: ...

@final
class Order:
    """One action for one player, in the team's own coordinates."""

    @property
    def rule(self) -> str:
        """The name of the rule that gives it, or `advice` or `info`."""

    @property
    def action(self) -> str:
        """The action's keyword, such as `pos` or `mark`."""

    @property
    def negated(self) -> bool:
        """Whether it comes from a `dont`."""

    @property
    def at(self) -> tuple[float, float] | None:
        """The point that the action's region comes to, if it is one."""

    @property
    def players(self) -> list[int]:
        """Those whom the action names, such as the opponents to mark."""

    @property
    def text(self) -> str:
        """The action in CLang, with its names and variables written out."""

    def nearest(self, point: Sequence[float]) -> tuple[float, float] | None:
        """The point of the action's region that is nearest to `point`, if it has a region."""

    def __eq__(self, other: object, /) -> bool: ...

@final
class Frames:
    def __new__(cls, path: _Path, team: str | None, side: str | None) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Frame: ...
    def flaws(self) -> str: ...

def check(text: str, target: str | None, path: _Path | None) -> str: ...
def parse(text: str, target: str | None, path: _Path | None) -> str: ...
def build(text: str, target: str | None, path: _Path | None, server: str) -> str: ...
def run(arguments: Sequence[str]) -> int: ...
