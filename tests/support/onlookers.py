"""Records every byte that some seats are sent during a fight, so that two fights can be compared."""

import json
import random
import re
from difflib import unified_diff
from itertools import zip_longest

from tests.support import insides
from tests.support.markup import parse


class Onlookers:
    """Each `record` entry is a moment, a seat, a channel and its bytes. Seat None is the TV."""

    def __init__(self, stage, seats):
        self.stage, self.record, self._ids = stage, [], {}
        self.sockets = {}
        for player in stage.players:
            stage.browser(player)
        for seat in seats:
            stage.page(seat)
            self.sockets[seat] = stage.socket(seat)

    def note(self, moment, seat, channel, text):
        """Ids are salted hashes, so all that one tells is where else it has appeared."""
        ids = self._ids.setdefault(seat, {})
        text = re.sub(r"x[0-9a-f]{12}", lambda found: ids.setdefault(found[0], f"id{len(ids)}"), text)
        text = re.sub(r'"clock": \d+', '"clock": 0', text.replace(self.stage.code, "CODE"))
        # The invitation's QR code spells the table's code.
        text = re.sub(r"M3 3\.5h7m[-\d hm.]+", "", text)
        self.record.append((moment, seat or "the TV", channel, text))

    def glance(self, moment):
        for seat, socket in self.sockets.items():
            pushes = [event["args"] for event in socket.get_received()]
            self.note(moment, seat, "pushes", json.dumps(pushes, ensure_ascii=False))
            self.note(moment, seat, "the API's view", self.stage.api.get(seat).text)

    def study(self, moment):
        """Also the pages, the offers, and the dialogs that the pages open."""
        self.glance(moment)
        for seat in self.sockets:
            page = self.stage.get(seat, self.stage.address(seat)).text
            self.note(moment, seat, "the page", page)
            if seat:
                self.note(moment, seat, "the API's offers", self.stage.api.get(seat, f"/offers?actor={seat}").text)
                for address in dict.fromkeys(parse(page).xpath("//@hx-get | //a[contains(@href, '/print')]/@href")):
                    self._open(moment, seat, address)

    def _open(self, moment, seat, address):
        dialog = self.stage.get(seat, address).text
        self.note(moment, seat, re.sub(r"/t/\w+|x[0-9a-f]{12}", "", address), dialog)
        if "/chronicle" in address and not address.endswith("/log"):
            for deeper in dict.fromkeys(parse(dialog).xpath("//@hx-get | //@href")):
                if deeper.startswith(f"{address}/"):
                    self._open(moment, seat, deeper)

    def leave(self):
        for socket in self.sockets.values():
            socket.disconnect()
        return self.record


def fated_dice():
    """A roll's faces depend only on who rolls and why, so that a secret roll shifts nobody else's."""

    def faces_for(who, purpose, dice):
        count, sides, _ = dice
        chance = random.Random(f"{who} {purpose}")
        return [chance.randint(2, max(2, sides - 1)) for _ in range(count)]

    return insides.rigging(faces_for, lambda roll: None)


def first_difference(one, other):
    """Empty if the two records are the same."""
    pairs = zip_longest(one, other, fillvalue=("", "", "nothing more", ""))
    differing = [(ours, theirs) for ours, theirs in pairs if ours != theirs]
    if not differing:
        return ""
    moment = differing[0][0][0]
    channels = "; ".join(f"{ours[1]} from {ours[2]}" for ours, _ in differing if ours[0] == moment)
    pieces = [re.split(r"(?<=>)|(?<=,)|\\n|\n", entry[3]) for entry in differing[0]]
    lines = [line[:160] for line in unified_diff(*pieces, n=2, lineterm="")][2:26]
    return "\n".join([f"At “{moment}”, these can tell: {channels}. The first differs by:", *lines])
