"""A fair guess at what is hidden, for `view.sample`."""

from random import Random

from ..engine.chance import pick, shuffled
from .deal import Deal
from .odds import temple_layouts, unseen_tiles
from .view import KokonanaView


def guess_deal(view: KokonanaView, rng: Random) -> Deal:
    deal = {}
    for name, zone in (("shallow", view.river.shallow), ("deep", view.river.deep)):
        unseen = shuffled(unseen_tiles(view, zone).elements(), rng)
        deal[name] = [view.seen.get(place) or unseen.pop() for place in zone]
    return {**deal, "temple": list(pick(temple_layouts(view), rng))}
