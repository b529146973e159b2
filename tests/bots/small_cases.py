"""Kokonana positions with so few possibilities that every deal can be tried in the engine."""

from itertools import permutations
from typing import NamedTuple

import kokowidgets as kw
from kokowidgets.kokonana.river import KEYS, MOTIFS

PAIRS = [motif for motif in MOTIFS for _ in range(2)]
FOURS = [motif for motif in MOTIFS[:5] for _ in range(4)]
SHALLOW = [f"{column}{lane}" for column in "abcd" for lane in range(1, 6)]
DEEP = [f"{column}{lane}" for column in "efgh" for lane in range(1, 6)]


class Case(NamedTuple):
    part: str  # of the deal
    places: list  # the last ones of that part, which are hidden
    deal: dict
    moves: str
    arrangement: dict

    def game(self, pictures=None):
        deal = dict(self.deal)
        if pictures:
            deal[self.part] = [*deal[self.part][: -len(pictures)], *pictures]
        game = kw.Kokonana.arrange(deal=deal, seed=1, **self.arrangement)
        game.play(self.moves)
        return game

    def fitting(self, who):
        """Every way to lay the hidden tiles in which that seat would have seen the same."""
        view, found = self.game().view(who), []
        for pictures in sorted(set(permutations(self.deal[self.part][-len(self.places) :]))):
            try:
                if self.game(pictures).view(who) == view:
                    found.append(pictures)
            except kw.IllegalMove:
                continue
        return found


def dealt(zone, temple):
    return {"shallow": zone, "deep": zone, "temple": list(temple)}


WALLED = [*KEYS, "wall", "wall", "wall"]
THREE_SEARCHERS = {"runners": ["temple"] * 3, "keys": KEYS[:3], "junior": True}
CASES = {
    "half-a-turn": Case(
        "shallow",
        SHALLOW[14:],
        dealt(PAIRS, WALLED),
        "flip c5, flip d2, flip d3",
        {"stones": SHALLOW[:14]},
    ),
    "four-of-a-kind": Case(
        "deep",
        DEEP[12:],
        dealt(FOURS, WALLED),
        "flip g3, flip h5, flip g4, flip g5, talisman",
        {"stones": SHALLOW + DEEP[:12], "tiles_per_motif": 4},
    ),
    "failed-searches": Case(
        "temple",
        [1, 2, 3, 4, 5],
        dealt(PAIRS, KEYS),
        "search 4, search 4, search 1, search 2, search 5",
        THREE_SEARCHERS,
    ),
    "won": Case(
        "temple", [1, 2, 3, 4, 5], dealt(PAIRS, KEYS), "search 4, search 2", THREE_SEARCHERS
    ),
}
WALLS_AND_PEEKS = Case(
    "temple",
    list(range(1, 9)),
    dealt(PAIRS, WALLED),
    "peek 3, search 6, search 1",
    {"runners": ["temple"] * 2, "keys": KEYS[:2], "talismans": [1, 0]},
)
