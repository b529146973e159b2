"""A fair guess at what is hidden, for `view.sample`."""

from random import Random

from .arrange import deal_for
from .deal import Deal
from .view import KommtReinView


def guess_deal(view: KommtReinView, rng: Random) -> Deal:
    deal = deal_for(view.drawn_chips, view.options["spinner"], rng)
    deal["spins"][: view.spun] = view.past_spins
    return deal
