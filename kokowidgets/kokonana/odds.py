"""Exact chances, from what a seat has seen."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..engine.frozen import FrozenDict
from .deal import temple_tiles, zone_tiles
from .view import KokonanaView


def odds(view: KokonanaView) -> dict[Any, dict[str, Fraction]]:
    """For every face-down tile, the chance of each picture. Temple tiles go by number."""
    if not isinstance(view, KokonanaView):
        raise TypeError("odds needs a view of Kokonana, as in odds(game.view(0)).")
    motifs = dict.fromkeys(zone_tiles(view.options["tiles_per_motif"]))
    chances: dict[Any, dict[str, Fraction]] = {}
    for zone in (view.river.shallow, view.river.deep):
        unseen = unseen_tiles(view, zone)
        blind = FrozenDict((m, Fraction(unseen[m], unseen.total() or 1)) for m in motifs)
        for place in zone:
            if place not in view.seen:
                chances[place] = blind
            elif view.tiles[place] is None:
                chances[place] = FrozenDict((m, Fraction(m == view.seen[place])) for m in motifs)
    layouts = temple_layouts(view)
    pictures = dict.fromkeys([*temple_tiles(junior=False)])
    for number, column in zip(view.temple, zip(*layouts, strict=True), strict=True):
        found = Counter(column)
        chances[number] = FrozenDict((p, Fraction(found[p], len(layouts))) for p in pictures)
    return FrozenDict(chances)


def unseen_tiles(view: KokonanaView, zone: tuple[str, ...]) -> Counter[str]:
    """The pictures in a zone that nobody has turned up yet."""
    seen = Counter(view.seen[place] for place in zone if place in view.seen)
    return Counter(zone_tiles(view.options["tiles_per_motif"])) - seen


def temple_layouts(view: KokonanaView) -> list[tuple[str, ...]]:
    """Every way that the temple tiles can lie. All are equally likely.

    A failed search shows to everybody that the tile is not the lock for the searcher's key.
    """
    tiles = temple_tiles(view.options["junior"])
    possible = []
    for number, known in view.temple.items():
        wrong = {
            key for key, failed in zip(view.keys, view.failed, strict=True) if number in failed
        }
        possible.append(frozenset([known] if known else set(tiles) - wrong))
    return _layouts(tuple(possible), tuple(tiles))


@lru_cache(maxsize=16)
def _layouts(possible: tuple[frozenset[str], ...], tiles: tuple[str, ...]) -> list[tuple[str, ...]]:
    def lay(laid: tuple[str, ...], left: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if not left:
            yield laid
        for index, tile in enumerate(left):
            if left.index(tile) == index and tile in possible[len(laid)]:  # walls are all alike
                yield from lay((*laid, tile), left[:index] + left[index + 1 :])

    return list(lay((), tiles))
