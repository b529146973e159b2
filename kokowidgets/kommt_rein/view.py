"""What a seat has seen of a game of Kommt rein!. Only what is still to come is hidden."""

from typing import Any

from kokowidgets.engine.view import View

from .plan import Plan
from .rulebook import rules
from .state import Placing, State


class KommtReinView(View):
    phase: str
    plans: tuple[Plan, ...]
    hands: tuple[tuple[str, ...], ...]
    call: str | None
    sector: str | None  # the last spin, such as "w4/y3"
    waiting: tuple[Placing, ...]
    next_spinner: int
    drawn: int
    drawn_chips: str
    spun: int
    past_spins: tuple[str, ...]

    def score_if(self, move: str) -> int:
        """This seat's score after that move. For `spin`, its score now."""
        if self.seat is None:
            raise ValueError("A bystander has no plan. Ask the view of a player: game.view(0).")
        plan, placing = self.plans[self.seat], self.notation.read(move)
        if placing.kind == "spin":
            return plan.score
        return plan.with_chip(placing.place, placing.colour).score


@rules.enforces("open-hands")
def see(state: State) -> dict[str, Any]:
    """Every seat sees the same, all hands included."""
    return {
        "plans": state.plans,
        "hands": state.hands,
        "call": state.call,
        "sector": state.spins[state.spun - 1] if state.spun else None,
        "waiting": state.waiting,
        "next_spinner": state.next_spinner,
        "drawn": state.drawn,
        "drawn_chips": state.chips[: state.drawn],
        "spun": state.spun,
        "past_spins": state.spins[: state.spun],
    }
