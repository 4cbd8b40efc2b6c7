"""What one player knows of the match, from what he sees, senses and hears.

A point is a complex number in the team's own coordinates, and a direction is one of length 1.
"""

import cmath
import math
import re
from dataclasses import dataclass, field

# In the left team's coordinates.
FLAGS = {"f c": 0j, "f c t": -34j, "f c b": 34j, "f t 0": -39j, "f b 0": 39j}
for end, x in ("l", -1), ("r", 1):
    FLAGS |= {f"g {end}": 52.5 * x, f"f {end} 0": 57.5 * x, f"f p {end} c": 36 * x}
    for edge, y in ("t", -1j), ("b", 1j):
        FLAGS[f"f {end} {edge}"] = 52.5 * x + 34 * y
        FLAGS[f"f g {end} {edge}"] = 52.5 * x + 7.01 * y
        FLAGS[f"f p {end} {edge}"] = 36 * x + 20.16 * y
        FLAGS |= {f"f {edge} {end} {n}": n * x + 39 * y for n in (10, 20, 30, 40, 50)}
        FLAGS |= {f"f {end} {edge} {n}": 57.5 * x + n * y for n in (10, 20, 30)}

# The referee's words, and CLang's. The second kind end in a side.
MODES = {"before_kick_off": "bko", "play_on": "play_on", "time_over": "time_over"}
TEAM_MODES = {"kick_off": "ko", "kick_in": "ki", "corner_kick": "ck", "goal_kick": "gk"}
TEAM_MODES |= {"free_kick": "fk", "indirect_free_kick": "fk", "goal": "ag"}
NO_MODES = ("yellow_card", "red_card", "half_time", "time_extended", "time_up")

SEEN = re.compile(r"\(\(([^)]+)\) ([\d.]+) ([-\d.]+)")
MEMORY = 50  # For so many cycles a player is taken to be where he was last seen.


def direction(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


@dataclass
class World:
    team: str
    side: str = "l"
    number: int = 0
    time: int = 0
    mode: str = "bko"
    score: list[int] = field(default_factory=lambda: [0, 0])
    stamina: float = 8000
    neck: float = 0
    at: complex = 0
    body: complex = 1
    is_lost: bool = True
    ball: complex = 0
    ball_age: int = MEMORY
    owner: str = "none"
    players: dict[str, complex] = field(default_factory=dict)
    last_seen: dict[str, int] = field(default_factory=dict)

    def take(self, datagram: str) -> None:
        if found := re.match(r"\(init (\w) (\d+) (\w+)", datagram):
            self.side, self.number = found[1], int(found[2])
            self.follow_referee(found[3])
        elif found := re.match(r"\(hear \d+ referee (\w+)", datagram):
            self.follow_referee(found[1])
        elif found := re.match(r"\(sense_body .*?stamina ([\d.]+).*?angle ([-\d]+)", datagram):
            self.stamina, self.neck = float(found[1]), float(found[2])
        elif found := re.match(r"\(see (\d+)", datagram):
            self.time = int(found[1])
            self.see(
                [(name, float(r) * direction(float(a))) for name, r, a in SEEN.findall(datagram)]
            )

    def follow_referee(self, call: str) -> None:
        word, side, goals = re.findall(r"^(\w+?)(?:_([lr]))?(?:_(\d+))?$", call)[0]
        team = "our" if side == self.side else "opp"
        if word == "goal" and goals:
            self.score[team == "opp"] = int(goals)
        if word == "goalie_catch_ball":
            self.mode = f"gc_{team}"
        elif word in TEAM_MODES:
            is_after_catch = word == "free_kick" and self.mode == f"gc_{team}"
            self.mode = self.mode if is_after_catch else f"{TEAM_MODES[word]}_{team}"
        elif not word.startswith(NO_MODES):
            self.mode = MODES.get(word, "other")

    def see(self, seen: list[tuple[str, complex]]) -> None:
        """Each thing is given as seen from the player's face."""
        sign = 1 if self.side == "l" else -1
        flags = [(offset, sign * FLAGS[name]) for name, offset in seen if name in FLAGS]
        self.ball_age += 1
        self.is_lost = len(flags) < 2
        if self.is_lost:
            return
        # The turn that best lays the flags, as seen from the nearest one, on their places.
        offset, place = min(flags, key=lambda flag: abs(flag[0]))
        face = sum((far - place) * (other - offset).conjugate() for other, far in flags) or 1
        face /= abs(face)
        self.at, self.body = place - face * offset, face / direction(self.neck)

        fresh = {f"our:{self.number}": self.at}
        for name, offset in seen:
            if name in ("b", "B"):
                self.ball, self.ball_age = self.at + face * offset, 0
            elif found := re.match(r'p "(.*)" (\d+)', name):
                team = "our" if found[1] == self.team else "opp"
                fresh[f"{team}:{found[2]}"] = self.at + face * offset
        self.last_seen |= dict.fromkeys(fresh, self.time)
        known = (self.players | fresh).items()
        self.players = {who: at for who, at in known if self.time - self.last_seen[who] < MEMORY}
        nearest = min(fresh, key=lambda who: abs(fresh[who] - self.ball))
        if self.ball_age == 0 and abs(fresh[nearest] - self.ball) < 1.1:
            self.owner = nearest
