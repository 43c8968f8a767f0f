"""The `fray` command with dice that fall the same way every time, so that a browser test never fails by bad luck."""

import random
import secrets

from webapp.cli import main

secrets.randbelow = random.Random(1).randrange
main()
