"""For the benchmark: what speed.c does, from Python."""

import sys
import time

import coachlang

DISTINCT, ROUNDS = 1100, 200

advisor = coachlang.Advisor()
for line in sys.stdin:
    if not advisor.hear(line):
        sys.exit(1)

players = {f"our:{n + 1}": (n * 7.0 - 45, n * 23.0 % 60 - 30) for n in range(11)}
players |= {f"opp:{n + 1}": (45 - n * 7.0, n * 17.0 % 60 - 30) for n in range(11)}
questions = [
    (
        n % 11 + 1,
        (n % 100 - 50.0, n * 7 % 50 - 25.0),
        f"{('our', 'opp')[n % 2]}:{n % 10 + 1}",
        n * 5,
    )
    for n in range(DISTINCT)
] * ROUNDS
told, start = 0, time.process_time()
for player, ball, owner, cycle in questions:
    orders = advisor.orders(
        player, ball=ball, mode="play_on", owner=owner, time=cycle, score=(0, 0), players=players
    )
    told += len(orders)
print((time.process_time() - start) * 1e6 / len(questions), told / len(questions))
