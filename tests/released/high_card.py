"""The game in docs/own-game.md, as release 0.1.0 printed it. Never edit it."""

from typing import NamedTuple

import kokowidgets as kw

rules = kw.Rulebook(words={"status.play": {"en": "{player}: keep or swap?"}})


class State(NamedTuple):
    seat: int | None
    hands: tuple[int, ...]
    pile: tuple[int, ...]


@rules.limit("pile", "swap", says="The pile is empty.")
def cards_left(state):
    """You can swap only while the pile lasts."""
    return len(state.pile) > 0


@rules.effect("keep", "keep")
def keep(state, move, tell):
    """Each player has one turn. Then the highest card wins."""
    tell("keep", "{player} is done.")
    return state._replace(seat=state.seat + 1 if state.seat + 1 < len(state.hands) else None)


@rules.effect("swap", "swap")
def swap(state, move, tell):
    """Give up your card for the top one of the pile."""
    hands = list(state.hands)
    hands[state.seat] = state.pile[0]
    tell("swap", "{player} draws the {card}.", card=state.pile[0], to=state.seat)
    return keep(state._replace(hands=tuple(hands), pile=state.pile[1:]), move, tell)


class HighCard(kw.Game):
    rules = rules
    moves = ["keep", "swap"]
    player_counts = [2, 3, 4]
    defaults = {"cards": 6}

    def make_deal(self, rng):
        return sorted(range(1, self.options["cards"] + 1), key=lambda _: rng.random())

    def start(self, deal):
        count = len(self.players)
        return State(0, tuple(deal[:count]), tuple(deal[count:]))

    def tell_setup(self, state, tell):
        for seat, card in enumerate(state.hands):
            tell("keep", "{player} holds the {card}.", card=card, seat=seat, to=seat)

    def see(self, state, seat):
        shown = range(len(state.hands)) if state.seat is None else [seat]
        return {"hands": tuple(c if s in shown else None for s, c in enumerate(state.hands))}

    def score(self, state):
        return state.hands if state.seat is None else [0] * len(state.hands)

    def draw(self, view, scene):
        for seat, card in enumerate(view.hands):
            scene.tile(f"card-{seat + 1}", seat, 0, card or "?")
