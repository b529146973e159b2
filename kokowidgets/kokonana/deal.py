"""Laying out the tiles and the first position."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from kokowidgets.engine.chance import shuffled
from kokowidgets.engine.frozen import FrozenDict
from kokowidgets.text.checks import listed, one_of, same_pieces, with_keys

from .moves import ALIASES
from .rulebook import rules
from .state import KEYS, MOTIFS, RIVERS, VILLAGE, WALL, ZONE_TILES, State

Deal = dict[str, list[str]]
Options = Mapping[str, Any]


@rules.enforces("motifs")
def zone_tiles(tiles_per_motif: int) -> list[str]:
    motifs = MOTIFS[: ZONE_TILES // tiles_per_motif]
    return [motif for motif in motifs for _ in range(tiles_per_motif)]


@rules.enforces("junior", "key-colours")
def temple_tiles(junior: bool) -> list[str]:
    locks = list(KEYS)  # one for each key
    return locks if junior else locks + [WALL] * 3


def box_contents(options: Options) -> Deal:
    zone = zone_tiles(options["tiles_per_motif"])
    return {"shallow": zone, "deep": zone.copy(), "temple": temple_tiles(options["junior"])}


@rules.enforces("setup")
def make_deal(options: Options, rng: Random) -> Deal:
    return {part: shuffled(tiles, rng) for part, tiles in box_contents(options).items()}


def check_deal(options: Options, deal: Any) -> Deal:
    contents = box_contents(options)
    deal, tidied = with_keys("The deal", deal, contents), {}
    for part, needed in contents.items():
        name, kinds = f"deal[{part!r}]", dict.fromkeys(needed)
        given = listed(name, deal[part], len(needed))
        tidied[part] = [one_of(f"A tile of {name}", tile, kinds, ALIASES) for tile in given]
        same_pieces(name, Counter(tidied[part]), Counter(needed))
    return tidied


@rules.enforces("setup", "first-seat")
def start(options: Options, players: int, deal: Deal) -> State:
    places = RIVERS[options["columns"]].tiles
    return State(
        seat=0,  # the first seat begins
        phase="jump",
        tiles=FrozenDict(zip(places, deal["shallow"] + deal["deep"], strict=True)),
        temple=FrozenDict(enumerate(deal["temple"], 1)),
        stones=frozenset(),
        runners=(VILLAGE,) * players,
        keys=(None,) * players,
        talismans=(0,) * players,
        looked=(frozenset(),) * players,
        failed=(frozenset(),) * players,
        shown="",
        columns=options["columns"],
        junior=options["junior"],
        talismans_per_turn=options["talismans_per_turn"],
    )
