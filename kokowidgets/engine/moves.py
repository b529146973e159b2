"""Moves, and how to read them from text."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NoReturn

from .text import closest, lines_of, read_text, shown, tidy
from .words import COMMON, LANGUAGES

COLOURS = frozenset(
    [
        "black",
        "blue",
        "brown",
        "green",
        "grey",
        "orange",
        "pink",
        "purple",
        "red",
        "white",
        "yellow",
    ]
)
_MOVES_LISTED = 6  # of each kind, in a message


class Move(str):
    """A move is its notation, such as "place red b3". Parts that don't apply are None."""

    __slots__ = ("colour", "kind", "place")
    kind: str
    colour: Any  # a name
    place: Any  # a name, or a number

    def __new__(cls, text: str) -> "Move":
        kind, *words = tidy(text).split() or [""]
        move = super().__new__(cls, " ".join([kind, *words]))
        places = [int(w) if w.isdecimal() else w for w in words if w not in COLOURS]
        object.__setattr__(move, "kind", kind)
        object.__setattr__(move, "colour", next((w for w in words if w in COLOURS), None))
        object.__setattr__(move, "place", places[-1] if places else None)
        return move

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("A move can't be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self),)


class IllegalMove(ValueError):
    """A move that was refused. `rule` is the id of the rule, or None if it is no move at all."""

    def __init__(
        self,
        message: str,
        rule: str | None = None,
        move: Any = None,
        reasons: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.rule, self.move = rule, move
        self._reasons = reasons or {"en": message}

    def reason(self, language: str = "en") -> str:
        """Why, in one sentence for a child."""
        return self._reasons.get(language, self._reasons["en"])

    def within(self, context: str) -> "IllegalMove":
        return IllegalMove(f"{context}: {self}", self.rule, self.move, self._reasons)


def refusal(
    move: Any, rule: str | None, legal: Iterable[Move], reason: Callable[[str], str]
) -> IllegalMove:
    reasons = {language: reason(language) for language in LANGUAGES}
    message = f"Can't play {shown(move)}{f' (rule {rule})' if rule else ''}. {reasons['en']}"
    if listing := summary(legal):
        message += f" Possible now: {listing}."
    return IllegalMove(message, rule, move, reasons)


def _unreadable(text: Any, legal: Iterable[Move], why: str, **facts: Any) -> IllegalMove:
    return refusal(text, None, legal, partial(COMMON.say, f"unreadable.{why}", **facts))


def summary(moves: Iterable[Move]) -> str:
    kinds: dict[str, list[Move]] = {}
    for move in moves:
        kinds.setdefault(move.kind, []).append(move)
    return "; ".join(
        ", ".join(some[:_MOVES_LISTED])
        + (f" and {len(some) - _MOVES_LISTED} more" if len(some) > _MOVES_LISTED else "")
        for some in kinds.values()
    )


class Notation:
    """All the moves of a game, and other words for their parts."""

    def __init__(self, moves: Iterable[str], aliases: Mapping[str, str]) -> None:
        self.by_text: dict[str, Move] = {move: move for move in map(Move, moves)}
        self.moves = tuple(self.by_text.values())
        self.aliases = aliases

    def read(self, text: Any, legal: Iterable[Move] = ()) -> Move:
        """The one move that a text names, legal or not."""
        if not isinstance(text, str):
            raise _unreadable(text, legal, "not-text")
        if text in self.by_text:
            return self.by_text[text]
        pieces = [piece for _, piece in _pieces(text)]
        if len(pieces) != 1:
            raise _unreadable(text, legal, "not-one")
        words = [self.aliases.get(word, word) for word in pieces[0].split()]
        # German puts the verb last: "a1 aufdecken".
        for spelling in (" ".join(words), " ".join(words[-1:] + words[:-1])):
            if spelling in self.by_text:
                return self.by_text[spelling]
        legal = tuple(legal)
        if guess := self._guess(words, legal):
            raise _unreadable(pieces[0], legal, "typo", guess=repr(guess))
        raise _unreadable(pieces[0], legal, "unknown")

    def _guess(self, words: list[str], legal: tuple[Move, ...]) -> str | None:
        vocabulary = {word for move in self.moves for word in move.split()} | set(self.aliases)
        if len(words) <= 3:
            near = [closest(word, sorted(vocabulary)) or word for word in words]
            if (mended := " ".join(self.aliases.get(w, w) for w in near)) in self.by_text:
                return mended
        return closest(" ".join(words), legal) or closest(" ".join(words), self.moves)


def split_moves(given: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """Each move in texts, lists and files, with where it stands if that helps to find it."""
    for item in given:
        if type(item) is Move:
            yield "", item
        elif isinstance(item, os.PathLike):
            name = os.path.basename(item)
            yield from ((f"{name}, line {n}", piece) for n, piece in _pieces(read_text(item)))
        elif isinstance(item, str):
            many = len(item.strip().splitlines()) > 1
            yield from ((f"Line {n}" if many else "", piece) for n, piece in _pieces(item))
        elif isinstance(item, list | tuple | Iterator):
            yield from split_moves(item)
        else:
            yield "", item


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    for number, line in lines_of(text):
        for piece in re.split("[,;]", line):
            if piece := piece.strip(" \t\"'“”„‘’"):
                yield number, " ".join(piece.split())
