"""What happened in a move. This is worked out only when somebody reads the events."""

from kokowidgets.engine.events import Tell
from kokowidgets.engine.moves import Move
from kokowidgets.engine.view import View

from .grid import COLOURS, CORNERS, JOKER, LINES
from .rulebook import rules
from .state import State

rules.enforces("win", "ties")(View.winning_seats.fget)  # type: ignore[attr-defined]


def tell_setup(state: State, arranged: bool, tell: Tell) -> None:
    tell("setup", "arranged" if arranged else "setup")
    tell("plan-shape", aside=True)
    tell("chip-colours", aside=True)
    if len(state.plans) == 1:
        tell("solo", seat=0, aside=True)
    rule = "opening-chip" if state.phase == "opening" else "draw"
    for seat, hand in enumerate(state.hands):
        if hand:
            tell(rule, "draw", seat=seat, colour=hand[0], aside=True)
    if state.seat is None:
        tell_ending(state, tell)


def tell_spin(after: State, tell: Tell) -> None:
    sector = after.spins[after.spun - 1]
    first, second = sector.split("/")
    tell("spin", first=first, second=second, places=() if first == JOKER else LINES[first])
    tell("wheel", sector=sector, aside=True)
    if JOKER in (first, second):
        tell("joker", "joker-spun", aside=True)
    elif first[0] == second[0]:
        tell("joker", "joker-number", aside=True)
    order = [after.seat, *(placing.seat for placing in after.waiting)]
    for seat in dict.fromkeys(order):
        for colour in after.hands[seat]:
            tell("draw", seat=seat, colour=colour, aside=True)
    tell("open-hands", aside=True)
    tell("placing-order", seats=order, aside=True)


def tell_placing(before: State, move: Move, after: State, tell: Tell) -> None:
    old, new, call = before.plan, after.plans[before.seat], before.call
    if before.choose_chip and len(set(before.hands[before.seat])) > 1:
        tell("choose-chip", aside=True)
    if call is None:
        tell("opening-chip")
    else:
        tell(before.phase, call=call)
        if call == JOKER:
            tell("joker", aside=True)
        elif not LINES[call] & old.free:
            tell("full-line", call=call, places=LINES[call], aside=True)
    tell("free-cell", aside=True)
    group = new.largest_group(move.colour)
    grew = len(group) > len(old.largest_group(move.colour))
    tell("groups", "groups" if grew else "groups-same", size=len(group), places=group, aside=True)
    if move.place in CORNERS:
        tell("corners", points=new.corner_points, places=CORNERS, aside=True)
    if after.seat is None:
        tell_ending(after, tell)


def tell_ending(state: State, tell: Tell) -> None:
    tell("end", places=())
    for seat, plan in enumerate(state.plans):
        groups = {colour: plan.largest_group(colour) for colour in COLOURS}
        sizes = {colour: len(cells) for colour, cells in groups.items()}
        cells = frozenset().union(*groups.values())
        tell("groups", "groups-final", seat=seat, places=cells, aside=True, **sizes)
        tell("corners", seat=seat, points=plan.corner_points, places=CORNERS, aside=True)
    best = max(plan.score for plan in state.plans)
    winners = [seat for seat, plan in enumerate(state.plans) if plan.score == best]
    tell("win", seat=winners[0], seats=winners, points=best, places=())
    if len(winners) > 1:
        tell("ties", seats=winners, places=(), aside=True)
