"""A third game, made of public names alone: it shows what a game must supply to the engine.

Six mounds hide coins. Players dig in turn, and each may once sniff at a mound in private.
"""

from typing import NamedTuple

import kokowidgets as kw

MOUNDS = (1, 2, 3, 4, 5, 6)
rules = kw.Rulebook()


class State(NamedTuple):
    seat: int | None
    coins: tuple[int, ...]  # under each mound
    dug: frozenset[int]
    sniffed: tuple[int | None, ...]  # by seat
    purses: tuple[int, ...]


def replaced(items, index, value):
    return (*items[:index], value, *items[index + 1 :])


@rules.limit("untouched", "dig", "sniff", says="Mound {place} is dug up already.")
def untouched_mounds(state):
    """A mound is dug up only once."""
    return set(MOUNDS) - state.dug


@rules.limit("sniff", "sniff", says="{player} has sniffed already.")
def sniff_once(state):
    """Once in a game, you may sniff at a mound before you dig."""
    return state.sniffed[state.seat] is None


@rules.effect("sniff", "sniff")
def sniff(state, move, tell):
    tell("sniff", "{player} sniffs at mound {place}.")
    tell("sniff", "It smells of {coins} coins.", coins=state.coins[move.place - 1], to=state.seat)
    return state._replace(sniffed=replaced(state.sniffed, state.seat, move.place))


@rules.effect("dig", "dig")
def dig(state, move, tell):
    """You keep the coins that you dig up."""
    coins, dug = state.coins[move.place - 1], state.dug | {move.place}
    tell("dig", "{player} digs up {coins} coins.", coins=coins)
    purses = replaced(state.purses, state.seat, state.purses[state.seat] + coins)
    seat = None if len(dug) == len(MOUNDS) else (state.seat + 1) % len(purses)
    return state._replace(seat=seat, dug=dug, purses=purses)


class Dig(kw.Game):
    rules = rules
    moves = [f"{kind} {mound}" for kind in ("dig", "sniff") for mound in MOUNDS]

    def make_deal(self, rng):
        return sorted([0, 0, 2, 2, 3, 6], key=lambda _: rng.random())

    def start(self, deal):
        players = len(self.players)
        return State(0, tuple(deal), frozenset(), (None,) * players, (0,) * players)

    def see(self, state, seat):
        known = state.dug if seat is None else state.dug | {state.sniffed[seat]}
        coins = tuple(state.coins[mound - 1] if mound in known else None for mound in MOUNDS)
        return {"coins": coins, "dug": state.dug, "purses": state.purses}

    def score(self, state):
        return state.purses

    def draw(self, view, scene):
        for mound, coins in zip(MOUNDS, view.coins, strict=True):
            scene.tile(mound, mound - 1, 0, "?" if coins is None else coins, move=f"dig {mound}")
