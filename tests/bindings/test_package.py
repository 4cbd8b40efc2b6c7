"""The installed package, beside the command that comes with it."""

import dataclasses
import doctest
import gzip
import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import coachlang
import pytest

ROOT = Path(__file__).resolve().parents[2]
TEAM = ROOT / "examples/4-3-3/team.clang"
MATCH = ROOT / "examples/4-3-3/match.rcg.gz"
COMMAND = Path(sys.executable).with_name("coachlang")
HOLD = "(advice (50 (true) (do our {7} (hold))))"


def command(*arguments: str | Path) -> Any:
    return json.loads(subprocess.run([COMMAND, *arguments], capture_output=True, cwd="/").stdout)


def without_file(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"file": Path(row["file"]).name}


def test_the_first_example_is_true() -> None:
    assert doctest.testmod(coachlang) == (0, 3)


def test_the_manual_is_true(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "manual", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 5) == (0, True)


def test_orders_in_a_recording_are_those_of_eval() -> None:
    advisor = coachlang.Advisor()
    for message in coachlang.build(TEAM.read_text(), path=TEAM).messages:
        assert advisor.hear(message.text)
    frame = list(coachlang.frames(MATCH, side="right"))[150]
    found = [
        (player, order) for player in range(1, 12) for order in advisor.orders(player, **frame)
    ]
    flags = f"--side right --cycle {frame['time']} --format json".split()
    rows = command("eval", TEAM, "--match", MATCH, *flags)
    assert len(rows) >= 11
    for row, (player, order) in zip(rows, found, strict=True):
        assert (row["player"], row["at"]) == (player, order.at and pytest.approx(order.at))
        for key in "rule", "action", "negated", "players", "text":
            assert getattr(order, key) == row[key]


def test_players_are_a_list_or_a_mapping() -> None:
    advisor = coachlang.Advisor()
    advisor.hear("(advice (9 (ppos opp {X} 1 11 (rec (pt 0 0) (pt 9 9))) (do our {7} (mark {X}))))")
    listed = advisor.orders(7, players=["opp:9=4,5", "opp:2=absent", "opp:3=1,1"])
    assert listed == advisor.orders(7, players={"opp:9": [4, 5], "opp:2": None, "opp:3": (1, 1)})
    assert [order.players for order in listed] == [[3, 9]]


def test_what_cannot_be_read_is_reported_and_changes_nothing(
    caplog: pytest.LogCaptureFixture,
) -> None:
    advisor = coachlang.Advisor()
    assert advisor.hear(bytearray(f"(hear 3 online_coach_left {HOLD})\0", "ascii"))
    assert advisor.hear('(hear 3 online_coach_left (freeform "plan 6"))').freeform == "plan 6"
    for datagram in "(hear 3 online_coach_left (unsupported_clang))", b"\xff", "(advice \ud800":
        heard = advisor.hear(datagram)
        assert not heard
        assert heard.error == caplog.messages[-1]
    assert [order.text for order in advisor.orders(7, time=53)] == ["(hold)"]


def test_descriptions_are_apart() -> None:
    advisor = coachlang.Advisor()
    advisor.hear("(info (9 (true) (do opp {7} (pos (rec (pt 0 0) (pt 9 9))))))")
    [order] = advisor.descriptions("opp:7")
    assert (order.at, order.nearest((20, 3)), advisor.orders(7)) == (None, (9, 3), [])


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        ({"player": 0}, "no player 0"),
        ({"player": 263}, "no player 263"),
        ({"mode": "playon"}, "play_on"),
        ({"owner": "our:12"}, "our:12"),
        ({"ball": (float("nan"), 0)}, "finite"),
        ({"players": ["opp:9"]}, "opp:9"),
        ({"players": {"none": (0, 0)}}, "our:5"),
    ],
)
def test_a_wrong_question_raises(arguments: dict[str, Any], word: str) -> None:
    with pytest.raises(ValueError, match=word):
        coachlang.Advisor().orders(arguments.pop("player", 7), **arguments)


def test_check_parse_and_build_give_what_the_command_does() -> None:
    wrong = ROOT / "examples/mistakes.clang"
    found = [
        dataclasses.asdict(row) for row in coachlang.check(wrong.read_text(), "19", path=wrong)
    ]
    rows = command("check", wrong, "--target", "19", "--format", "json")
    assert rows
    assert list(map(without_file, found)) == list(map(without_file, rows))
    assert coachlang.parse(TEAM.read_text(), path=TEAM) == command("parse", TEAM)

    built = dataclasses.asdict(coachlang.build(TEAM.read_text(), path=TEAM))
    whole = command("build", TEAM, "--format", "json")
    assert list(map(without_file, built["messages"])) == list(map(without_file, whole["messages"]))
    assert built["names"] == whole["names"]
    with pytest.raises(coachlang.BuildError, match=r"-:1:\d+: error"):
        coachlang.build("(rule (on))")


def test_settings_apply_only_with_a_path(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("coachlang.toml").write_text('target = "2001"')
    assert coachlang.check("(rule (on all))") == []
    assert coachlang.check("(rule (on all))", path="a.clang")[0].group == "refused"


def test_a_small_stack_is_enough() -> None:
    deep = HOLD.replace("(true)", "(not " * 190 + "(true)" + ")" * 190)
    advisor, lengths = coachlang.Advisor(), list[int]()

    def work() -> None:
        advisor.hear(deep)
        lengths.extend([len(advisor.orders(7)), len(coachlang.parse(HOLD))])
        lengths.append(len([row for row in coachlang.check(deep) if row.code == "deep-nesting"]))

    before = threading.stack_size(128 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(before)
    thread.join()
    assert lengths == [1, 1, 1]


def test_a_recording_says_what_is_wrong_with_it(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"none\.rcg"):
        coachlang.frames(tmp_path / "none.rcg", side="left")
    with pytest.raises(ValueError, match="not a recording"):
        coachlang.frames(TEAM, side="left")
    with pytest.raises(ValueError, match="no team `Nobody`"):
        coachlang.frames(MATCH, team="Nobody")
    cut = tmp_path / "cut.rcg"
    cut.write_bytes(gzip.decompress(MATCH.read_bytes())[:100_000])
    with pytest.warns(RuntimeWarning, match="cut short"):
        assert len(list(coachlang.frames(cut, side="left"))) > 10


def test_the_command_keeps_its_exit_status_and_stops_at_an_interrupt() -> None:
    wrong = subprocess.run([COMMAND, "check", "-"], input=b"(rule)", capture_output=True)
    assert wrong.returncode == 1
    with subprocess.Popen(
        [COMMAND, "lsp"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        assert server.stdin
        assert server.stdout
        request = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(request), request))
        server.stdin.flush()
        assert server.stdout.readline().startswith(b"Content-Length")
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT
