"""A round of 32 bouts between the GM's riders, with 8 viewers: `python -m tests.benchmarks.tourney`."""

import tempfile
from contextlib import ExitStack

from tests.benchmarks.live_table import PLAYERS, seat_viewers, spread, until_the_last
from tests.support.server import Server
from tests.support.web import Api

ROUNDS = 20
FILE = """game = "sifrp"
[[combatants]]
player = true
count = 6
sheet = "Name: Hero"
[[steps]]
do = "tournament"
with = { places = 64 }
"""


def one_round(server):
    api = Api(server, FILE)
    with ExitStack() as stack:
        viewers = seat_viewers(stack, server, api, ["gm", "tv", *PLAYERS])
        for viewer in viewers:
            viewer.drain(0.1)
        return until_the_last(viewers, lambda: api.do("resolve-round"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--no-limits") as server:
        print(f"A round of 32 bouts, to the last of 8 sockets: {spread([one_round(server) for _ in range(ROUNDS)])}")
