"""`python -m tests.brawl` serves Fray with Brawl among its games."""

from gevent import monkey

monkey.patch_all()

from rules.games import GAMES  # noqa: E402
from tests.brawl.game import Brawl  # noqa: E402
from webapp.cli import main  # noqa: E402

GAMES[Brawl.id] = Brawl()
main()
