"""One position."""

from typing import Any, NamedTuple

from kokowidgets.engine.frozen import quick_replace

from .plan import Plan


class Placing(NamedTuple):
    """A chip that is still to be placed in this round."""

    seat: int
    phase: str
    call: str | None


@quick_replace
class State(NamedTuple):
    seat: Any  # who is due, from 0; None once over
    phase: str  # "opening", "spin", "first-call", "second-call" or "over"
    plans: tuple[Plan, ...]
    hands: tuple[tuple[str, ...], ...]
    call: str | None  # the call to be answered now
    waiting: tuple[Placing, ...]  # who places after this one
    next_spinner: int
    chips: str  # all 100, in the order drawn
    drawn: int
    spins: tuple[str, ...]
    spun: int
    choose_chip: bool

    @property
    def plan(self) -> Plan:
        """The plan of the player who is due."""
        return self.plans[self.seat]
