"""Opponents, from weakest to strongest."""

from ..engine.bots import Hint, moves_due, random_bot, with_number
from ..engine.checks import whole_number
from ..engine.moves import Move
from ..engine.players import Bot
from .view import KokonanaView

__all__ = ["expert", "memory", "random_bot"]


def memory(n: int) -> Bot:
    """A bot that remembers the last n face-down tiles that were turned up."""
    return with_number("memory", play_from_memory, whole_number("n, in memory(n),", n, 0))


def play_from_memory(view: KokonanaView, n: int) -> Move:
    """Go forward if possible. Else flip a remembered pair, or try something new."""
    moves = view.legal_moves
    forward = [move for move in moves if view.is_forward(move)]
    if forward:
        return view.rng.choice([move for move in forward if move.kind == "jump"] or forward)
    if view.phase == "search":
        searches = [move for move in moves if move.kind == "search"]
        unseen = [move for move in searches if view.temple[move.place] is None]
        key = view.keys[view.seat]
        return view.rng.choice([m for m in searches if view.temple[m.place] == key] or unseen)
    flips = [move for move in moves if move.kind == "flip"]
    if flips:
        return view.rng.choice(promising_flips(view, flips, n))
    return view.rng.choice([move for move in moves if move.kind in ("key", "talisman", "pass")])


def promising_flips(view: KokonanaView, flips: list[Move], n: int) -> list[Move]:
    face_down = [place for place in reversed(view.seen) if view.tiles[place] is None]
    recent = set(face_down[:n])
    known = {move: view.seen[move.place] for move in flips if move.place in recent}
    pictures = list(known.values())
    if view.turned:
        twins = [move for move in known if known[move] == view.tiles[view.turned]]
    else:
        twins = [move for move in known if pictures.count(known[move]) > 1]
    return twins or [move for move in flips if move not in known] or flips


def expert(view: KokonanaView) -> Move:
    """The move of the hint."""
    return hint(view).move


def hint(view: KokonanaView) -> Hint:
    """The expert's move for whoever is due, and the reason."""
    moves, seat = moves_due(view), view.current_seat or 0
    forward = [move for move in moves if view.is_forward(move)]
    if forward:
        return Hint(forward[0], "hint.forward", {})
    searches = [move for move in moves if move.kind == "search"]
    if searches:
        found = [move for move in searches if view.temple[move.place] == view.keys[seat]]
        fresh = [move for move in searches if move.place not in view.failed[seat]]
        return Hint((found or fresh)[0], "hint.search", {})
    flips = [move for move in moves if move.kind == "flip"]
    if flips:
        return Hint(promising_flips(view, flips, len(view.seen))[0], "hint.flip", {})
    return Hint(next(m for m in moves if m.kind in ("key", "talisman", "pass")), "hint.rest", {})


LADDER = {
    "random_bot": random_bot,
    "memory(2)": memory(2),
    "memory(6)": memory(6),
    "expert": expert,
}
