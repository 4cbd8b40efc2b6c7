"""A player who does as his coach says."""

import cmath
import math

import coachlang

from world import World

GOAL = 52.5 + 0j
# Where each stands until he is told otherwise: a 4-3-3 in our half.
HOMES = [-49, -26 - 7j, -26 + 7j, -20 - 22j, -20 + 22j, -14, -9 - 12j, -9 + 12j]
HOMES += [-1 - 24j, -1 + 24j, -10]


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


class Player:
    def __init__(self, team: str) -> None:
        self.world = World(team)
        self.advisor = coachlang.Advisor()
        self.orders: list[coachlang.Order] = []

    def answer(self, datagram: str) -> str:
        """The commands to send, if any, on receiving a datagram."""
        self.advisor.hear(datagram)
        self.world.take(datagram)
        if datagram.startswith("(init"):
            # Without `clang`, the server relays no advice. A narrow view comes in every cycle.
            return "(clang (ver 7 8))(change_view narrow high)"
        if datagram.startswith("(think"):
            return "(done)"
        return self.decide() if datagram.startswith("(see") else ""

    def decide(self) -> str:
        world = self.world
        self.orders = self.advisor.orders(
            world.number,
            ball=pair(world.ball),
            mode=world.mode,
            owner=world.owner,
            time=world.time,
            score=world.score,
            players={who: pair(at) for who, at in world.players.items()},
        )
        if world.mode in ("bko", "ag_our", "ag_opp") and abs(self.start() - world.at) > 2:
            return f"(move {self.start().real:.1f} {self.start().imag:.1f})"
        if world.is_lost or world.ball_age > 10:
            return "(turn 55)"
        if world.ball_age > 6:
            return f"(turn {self.angle(world.ball):.0f})(turn_neck {-world.neck:.0f})"
        look = f"(turn_neck {max(-90, min(90, self.angle(world.ball))) - world.neck:.0f})"
        may_play = world.mode == "play_on" or world.mode.endswith("_our")
        if may_play and world.ball_age == 0 and abs(world.ball - world.at) < 1:
            return self.kick() + look
        return self.go(world.ball if may_play and self.chases() else self.post()) + look

    def told(self, *actions: str) -> list[coachlang.Order]:
        """The orders to do one of the actions. A later rule counts for more, so it comes first."""
        return [
            order for order in self.orders[::-1] if order.action in actions and not order.negated
        ]

    def places(self, order: coachlang.Order, team: str) -> list[complex]:
        """The players of `team` whom an order names, or else its region. The nearest is first."""
        world = self.world
        named = {f"{team}:{number}" for number in order.players} - {f"our:{world.number}"}
        places = [at for who, at in world.players.items() if who in named]
        if point := order.nearest(pair(world.at)):
            places.append(complex(*point))
        allowed = [place for place in places if not self.is_forbidden(order.action, place, team)]
        return sorted(allowed, key=lambda place: abs(place - world.at))

    def is_forbidden(self, action: str, place: complex, team: str = "our") -> bool:
        for order in self.orders:
            if order.negated and order.action == action:
                named = [self.world.players.get(f"{team}:{number}") for number in order.players]
                point = order.nearest(pair(place))
                if point == pair(place) or place in named or not (point or named):
                    return True
        return False

    def kick(self) -> str:
        for order in self.told("shoot", "pass", "dribble", "clear", "hold"):
            if order.action == "shoot" and not self.is_forbidden("shoot", GOAL):
                return f"(kick 100 {self.angle(GOAL):.0f})"
            if order.action == "hold":
                return "(kick 0 0)"
            if order.action == "clear":
                return f"(kick 100 {self.angle(complex(0, self.world.at.imag * 2)):.0f})"
            for place in self.places(order, "our"):
                power = 25 + 3 * abs(place - self.world.at) if order.action == "pass" else 25
                return f"(kick {min(power, 100):.0f} {self.angle(place):.0f})"
        return f"(kick 25 {self.angle(GOAL):.0f})"

    def chases(self) -> bool:
        world = self.world
        ours = [abs(at - world.ball) for who, at in world.players.items() if who.startswith("our")]
        reach = 20 if self.told("intercept", "tackle") else 12
        return abs(world.at - world.ball) <= min(reach, *ours)

    def post(self) -> complex:
        """Where to be without the ball."""
        for order in [*self.told("mark", "markl", "pos"), *self.told("home")]:
            for place in self.places(order, "opp"):
                if order.action == "mark":
                    return place - 1.5  # Between him and our goal.
                if order.action == "markl":
                    return (3 * place + self.world.ball) / 4
                return place
        return HOMES[self.world.number - 1]

    def start(self) -> complex:
        post = self.post()
        return complex(max(-52, min(-1, post.real)), max(-33, min(33, post.imag)))

    def go(self, place: complex) -> str:
        world = self.world
        if place != world.ball and abs(place - world.at) < 1:
            return f"(turn {self.angle(world.ball):.0f})"
        if abs(self.angle(place)) > 20:
            return f"(turn {self.angle(place):.0f})"
        return f"(dash {100 if world.stamina > 3500 else 45})"

    def angle(self, place: complex) -> float:
        """From the body's direction to a place, in degrees."""
        return math.degrees(cmath.phase((place - self.world.at) / self.world.body))
