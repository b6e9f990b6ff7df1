#!/usr/bin/python3
"""Plays one match of Ripple: in each round, it clicks where the dots will be thickest.

It knows only what the .proto files say. docs/protocol.md shows how to run it.
"""

import argparse
import math
import os
import sys

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from OpenSSL import SSL

from connection import Connection
from orbcade.v1.lobby_pb2 import CreateRoom, JoinRoom
from orbcade.v1.match_pb2 import Input, Setup
from orbcade.v1.play_pb2 import Inputs, MatchEnd, MatchStart, Snapshot
from orbcade.v1.protocol_pb2 import ClientMessage
from orbcade.v1.ripple_pb2 import Field

WIDTH = 1 << 20
HEIGHT = 1 << 19
CLICK = 16
# A guess at how long a click's circle takes to grow.
GROWING_TICKS = 20
NEAR = HEIGHT / 5


def mirrored(position: int, size: int) -> int:
    return size - abs(size - position % (2 * size))


def thickest_spot(field: Field, tick: int) -> tuple[int, int]:
    age = tick - field.field_began
    spots = [
        (mirrored(dot.x + dot.vx * age, WIDTH), mirrored(dot.y + dot.vy * age, HEIGHT))
        for dot in field.dots
        if not dot.HasField("hit")
    ]
    return max(
        spots,
        key=lambda spot: sum(math.dist(spot, other) < NEAR for other in spots),
        default=(0, 0),
    )


class Player:
    def __init__(self, start: MatchStart) -> None:
        self.start = start
        self.seat = start.your_seats[0]
        self.clicked_round = -1

    def answer(self, snapshot: Snapshot) -> Inputs | None:
        field = Field()
        field.ParseFromString(snapshot.view)
        if field.phase != Field.PLAYING or field.round == self.clicked_round:
            return None
        self.clicked_round = field.round
        delay = field.seats[self.seat].click_delay.ticks
        spot = thickest_spot(field, snapshot.tick + delay + GROWING_TICKS)
        # That tick has passed, which means "now".
        return Inputs(inputs=[Input(tick=snapshot.tick, seat=self.seat, kind=CLICK, values=spot)])

    def report(self, end: MatchEnd) -> None:
        for player, seat in zip(self.start.players, end.result.seats):
            print(f"{player.name}: {seat.stats[0].value}")


def play(server: Connection) -> None:
    room = CreateRoom(setup=Setup(game="ripple", mode="versus"), ready=True)
    if server.room:
        server.send(ClientMessage(join_room=JoinRoom(code=server.room, ready=True, if_absent=room)))
    else:
        room.bot_levels.append(1)
        server.send(ClientMessage(create_room=room))

    player: Player | None = None
    while True:
        message = server.receive()
        if message.HasField("error"):
            # Before the match, an error means that there will be none.
            if message.error.fatal or player is None:
                raise ConnectionError(message.error.message)
            print(f"refused: {message.error.message}", file=sys.stderr)
        elif message.HasField("match_start") and message.match_start.your_seats:
            player = Player(message.match_start)
        elif player and message.HasField("snapshot"):
            if inputs := player.answer(message.snapshot):
                server.send(ClientMessage(inputs=inputs))
        elif player and message.HasField("match_end"):
            player.report(message.match_end)
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("invite", help="with a room, it waits there; else it plays a server's bot")
    invite: str = parser.parse_args().invite
    # The key is the account: keep it, to keep a rating.
    key = Ed25519PrivateKey.generate()
    try:
        play(Connection(invite, key, "Python", os.environ.get("ORBCADE_PASSWORD", "")))
    except (OSError, SSL.Error, ValueError) as fault:
        sys.exit(f"ripple_bot: {fault}")


if __name__ == "__main__":
    main()
