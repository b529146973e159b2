"""Mixing the chips, the spins to come, and the first position."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from kokowidgets.engine.chance import pick, shuffled
from kokowidgets.text.checks import listed, same_pieces, with_keys
from kokowidgets.text.lines import tidy
from kokowidgets.text.messages import shown

from .effects import draw_chips
from .grid import CALLS, CELLS, CHIPS_PER_COLOUR, COLOUR_OF, LETTER_OF, WHEEL
from .plan import Plan, read_colour
from .rulebook import rules
from .state import Placing, State

Deal = dict[str, Any]
_EMPTY = Plan()
_SECTORS = frozenset(f"{first}/{second}" for first in CALLS for second in CALLS)


@rules.enforces("chip-colours")
def all_chips() -> str:
    return "".join(letter * CHIPS_PER_COLOUR for letter in COLOUR_OF)


def spins_in_a_game(players: int) -> int:
    """Each spin places one chip more than there are players."""
    chips = players * (len(CELLS) - has_opening(players))
    return chips // (players + 1)


@rules.enforces("opening-chip")
def has_opening(players: int) -> bool:
    return players < 4


@rules.enforces("wheel")
def spin_wheel(spinner: Sequence[str] | None, times: int, rng: Random) -> list[str]:
    """Every sector is as likely as any other."""
    return [pick(spinner or WHEEL, rng) for _ in range(times)]


@rules.enforces("setup")
def make_deal(players: int, spinner: Sequence[str] | None, rng: Random) -> Deal:
    chips = "".join(shuffled(all_chips(), rng))
    return {"chips": chips, "spins": spin_wheel(spinner, spins_in_a_game(players), rng)}


def read_sectors(name: str, given: Any) -> list[str]:
    sectors = []
    for sector in listed(name, given):
        if isinstance(sector, str) and sector not in _SECTORS:
            sector = "".join(tidy(sector).split())
        if not isinstance(sector, str) or sector not in _SECTORS:
            raise ValueError(
                f"{shown(sector)} in {name} is no sector. Write two calls, such as 'w4/y3': "
                "each is w1 to w5, y1 to y5, or *."
            )
        sectors.append(sector)
    return sectors


def check_spins(spins: Sequence[str], needed: int) -> None:
    if len(spins) < needed:
        raise ValueError(f"deal['spins'] has {len(spins)} spins, and this game needs {needed}.")


def check_deal(players: int, deal: Any) -> Deal:
    deal = with_keys("The deal", deal, ("chips", "spins"))
    chips = deal["chips"]
    if not isinstance(chips, str) or chips.strip("YGBR"):
        given = "".join(chips.split()) if isinstance(chips, str) else listed("deal['chips']", chips)
        if len(given) > 2 * len(all_chips()):  # far too many to look at each
            raise ValueError(f"deal['chips'] must have {len(all_chips())} chips, not {len(given)}.")
        chips = "".join(LETTER_OF[read_colour(chip, "A chip of the deal")] for chip in given)
    same_pieces("deal['chips']", Counter(chips), Counter(all_chips()))
    spins = read_sectors("deal['spins']", deal["spins"])
    check_spins(spins, spins_in_a_game(players))
    return {"chips": chips, "spins": spins}


def bare_table(players: int, choose_chip: bool, deal: Deal) -> State:
    return State(
        seat=0,
        phase="spin",
        plans=(_EMPTY,) * players,
        hands=((),) * players,
        call=None,
        waiting=(),
        next_spinner=0,
        chips=deal["chips"],
        drawn=0,
        spins=tuple(deal["spins"]),
        spun=0,
        choose_chip=choose_chip,
    )


@rules.enforces("setup", "opening-chip")
def start(players: int, choose_chip: bool, deal: Deal) -> State:
    state = bare_table(players, choose_chip, deal)
    state = state._replace(spins=state.spins[: spins_in_a_game(players)])
    if not has_opening(players):
        return state
    order = [Placing(seat, "opening", None) for seat in range(players)]
    return draw_chips(state, order)
