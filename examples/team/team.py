"""Puts eleven players who obey their coach on the pitch of an rcssserver, until the match ends."""

import argparse
import selectors
import socket
import sys

from player import Player

PATIENCE = 10  # Seconds of silence from the server.


def play(team: str, host: str, port: int) -> None:
    with selectors.DefaultSelector() as selector:
        try:
            for _ in range(11):
                wire = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
                selector.register(wire, selectors.EVENT_READ, (wire, Player(team)))
                wire.sendto(f"(init {team} (version 18))\0".encode(), (host, port))
            while ready := selector.select(PATIENCE):
                for key, _ in ready:
                    if not serve(*key.data):
                        return
            sys.exit(f"The server at {host}:{port} is silent. Is it running?")
        finally:
            for key in selector.get_map().values():
                key.data[0].close()


def serve(wire: socket.socket, player: Player) -> bool:
    """Answers one datagram, and returns whether the match goes on."""
    # The server answers each player from a port of its own.
    data, server = wire.recvfrom(8192)
    datagram = data.decode(errors="replace")
    if datagram.startswith("(error") and not player.world.number:
        sys.exit(f"The server refuses a player: {datagram.rstrip(chr(0))!r}")
    if commands := player.answer(datagram):
        wire.sendto(f"{commands}\0".encode(), server)
    return player.world.mode != "time_over"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--team", default="Example", help="the team's name (%(default)s)")
    parser.add_argument("--host", default="127.0.0.1", help="the server's host (%(default)s)")
    parser.add_argument("--port", type=int, default=6000, help="its port for players (%(default)s)")
    arguments = parser.parse_args()
    try:
        play(arguments.team, arguments.host, arguments.port)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot reach the server at {arguments.host}:{arguments.port}: {error}")
