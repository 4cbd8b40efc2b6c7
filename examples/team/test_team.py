"""Shows a player a scene, tells him something, and looks at what he does."""

import cmath
import math
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from player import Player
from team import play

# Flags ahead of a player who faces the opponents' goal, in his team's coordinates.
AHEAD = {
    "l": {"g r": 52.5, "f p r t": 36 - 20.16j, "f r b 10": 57.5 + 10j},
    "r": {"g l": 52.5, "f p l b": 36 - 20.16j, "f l t 10": 57.5 + 10j},
}
AT = 10 + 0j


def sight(side: str, ball: complex) -> str:
    things = AHEAD[side] | {"b": ball, 'p "Us" 9': 20 + 10j, 'p "Them" 4': 21.5 - 10j}
    polar = {name: cmath.polar(place - AT) for name, place in things.items()}
    seen = (f"(({name}) {r:.2f} {math.degrees(a):.1f})" for name, (r, a) in polar.items())
    return f"(see 5 {' '.join(seen)})\0"


@pytest.mark.parametrize("side", ["l", "r"])
@pytest.mark.parametrize(
    ("ball", "directives", "command"),
    [
        (40, "(do our {8} (pos (pt 20 10)))", "(turn -148)"),
        (40, "(do our {7} (pos (pt 20 10)))", "(turn 45)"),
        (40, "(do our {7} (pos (rec (pt 30 -5) (pt 40 30))))", "(dash 100)"),
        (40, "(do our {7} (pos (pt 20 10)) (mark {4}))", "(turn -45)"),
        (40, "(do our {7} (pos (pt 20 10)) (mark {5}))", "(turn 45)"),
        (10.5, "(do our {7} (pass {9}))", "(kick 67 45)"),
        (10.5, "(do our {7} (pass (pt 10 -10)))", "(kick 55 -90)"),
        (
            10.5,
            "(do our {7} (pass (pt 10 -10)) (pass {9})) (dont our {7} (pass {9}))",
            "(kick 55 -90)",
        ),
        (10.5, "(do our {7} (shoot))", "(kick 100 0)"),
        (10.5, "(do our {7} (shoot)) (dont our {0} (shoot))", "(kick 25 0)"),
    ],
)
def test_a_player_does_as_he_is_told(side: str, ball: float, directives: str, command: str) -> None:
    player = Player("Us")
    assert "(clang (ver 7 8))" in player.answer(f"(init {side} 7 before_kick_off)\0")
    player.answer("(hear 1 referee play_on)\0")
    player.answer(f"(hear 2 online_coach_left (advice (99 (playm play_on) {directives})))\0")
    assert player.answer(sight(side, ball)).replace(" -0)", " 0)").startswith(command)


def test_a_player_follows_the_referee() -> None:
    player = Player("Us")
    player.answer("(init r 7 before_kick_off)")
    for call, mode in [
        ("kick_off_l", "ko_opp"),
        ("yellow_card_l_3", "ko_opp"),
        ("offside_r", "other"),
        ("goalie_catch_ball_r", "gc_our"),
        ("free_kick_r", "gc_our"),
        ("free_kick_l", "fk_opp"),
        ("goal_r_1", "ag_our"),
    ]:
        player.answer(f"(hear 1 referee {call})")
        assert player.world.mode == mode
    assert player.world.score == [1, 0]


def test_the_team_joins_a_server_and_leaves_when_time_is_over() -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as server, ThreadPoolExecutor() as pool:
        server.bind(("127.0.0.1", 0))
        server.settimeout(30)
        team = pool.submit(play, "Us", *server.getsockname())
        joined = [server.recvfrom(8192) for _ in range(11)]
        for number, (datagram, player) in enumerate(joined, 1):
            assert datagram == b"(init Us (version 18))\0"
            server.sendto(f"(init l {number} before_kick_off)\0".encode(), player)
            assert server.recv(8192).startswith(b"(clang (ver 7 8))")
            server.sendto(b"(think)\0", player)
            assert server.recv(8192) == b"(done)\0"
        server.sendto(b"(hear 6000 referee time_over)\0", player)
        team.result()
