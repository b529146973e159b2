"""Applies a rulebook. `legal` and `objection` ask the same functions, so they can't disagree."""

from collections.abc import Iterable, Mapping
from itertools import compress, groupby
from operator import attrgetter
from typing import Any

from .moves import Move, Notation
from .rules import Limit, Rulebook, game_goes_on
from .text import way_out

_ANSWERS_KEPT = 1024


class Selection(dict[frozenset[Any] | None, Any]):
    """Some moves. `selection[allowed]` keeps those whose first part is allowed, and remembers.

    That gives a Selection for the next part, or after the last part the moves themselves.
    """

    __slots__ = ("_later_parts", "_moves", "_values")

    def __init__(self, moves: tuple[Move, ...], parts: list[str]) -> None:
        self._moves, self._later_parts = moves, parts[1:]
        self._values = [getattr(move, parts[0], move) for move in moves]

    def __missing__(self, allowed: frozenset[Any] | None) -> Any:
        if len(self) > _ANSWERS_KEPT:
            self.clear()
        moves = self._moves
        if allowed is not None:
            moves = tuple(compress(moves, map(allowed.__contains__, self._values)))
        narrower = Selection(moves, self._later_parts) if self._later_parts else moves
        self[allowed] = narrower
        return narrower


class Kind:
    """The moves of one kind, and the limits on them."""

    def __init__(self, moves: list[Move], limits: Iterable[Limit]) -> None:
        usual = "colour" if moves[0].place is None else "place"
        self.limits = [limit._replace(part=limit.part or usual) for limit in limits]
        runs = [(part, list(run)) for part, run in groupby(self.limits, attrgetter("part"))]
        self._asked = [[limit.function for limit in run] for _, run in runs]
        self._all = Selection(tuple(moves), [part for part, _ in runs]) if runs else tuple(moves)

    def allowed(self, state: Any) -> tuple[Move, ...]:
        moves: Any = self._all
        for functions in self._asked:
            allowed = None
            for function in functions:
                verdict = function(state)
                if verdict is True:
                    continue
                if not verdict:
                    return ()
                allowed = frozenset(verdict) if allowed is None else allowed.intersection(verdict)
                if not allowed:
                    return ()
            moves = moves[allowed]
        return moves


class Referee:
    def __init__(self, rules: Rulebook, notation: Notation) -> None:
        self.rules, self.notation, self.effects = rules, notation, dict(rules.effects)
        names = list(dict.fromkeys(move.kind for move in notation.moves))
        limits = list(rules.limits.values())
        self.moments = list(rules.moments.values())
        _check_kinds(names, limits + self.moments, self.effects)
        self.kinds = {
            name: Kind(
                [move for move in notation.moves if move.kind == name],
                [limit for limit in limits if name in limit.kinds],
            )
            for name in names
        }
        self._kinds_by_phase: dict[str, list[Kind]] = {}
        self._answers: dict[Any, tuple[Move, ...]] = {}
        self._situation = attrgetter("seat", *rules.fields_read)
        self.legal = self._remembered if rules.fields_read else self.work_out

    @classmethod
    def of(cls, rules: Rulebook, moves: Iterable[str], aliases: Mapping[str, str]) -> "Referee":
        moves = tuple(moves)
        if moves not in rules.referees:
            rules.referees[moves] = cls(rules, Notation(moves, aliases))
        return rules.referees[moves]

    def _remembered(self, state: Any) -> tuple[Move, ...]:
        situation = self._situation(state)
        moves = self._answers.get(situation)
        if moves is None:
            if len(self._answers) > _ANSWERS_KEPT:
                self._answers.clear()
            moves = self._answers[situation] = self.work_out(state)
        return moves

    def work_out(self, state: Any) -> tuple[Move, ...]:
        """The legal moves."""
        if state.seat is None:
            return ()
        phase = getattr(state, "phase", "")
        kinds = self._kinds_by_phase.get(phase)
        if kinds is None:
            kinds = [kind for name, kind in self.kinds.items() if not self._untimely(name, phase)]
            self._kinds_by_phase[phase] = kinds
        moves: tuple[Move, ...] = ()
        for kind in kinds:
            moves += kind.allowed(state)
        return moves

    def objection(self, state: Any, move: Move) -> tuple[str, str] | None:
        """The first rule that leaves the move out, and the phrase that explains it."""
        if not game_goes_on(state):
            return self.rules.ending, "refusal.game_over"
        limit = self._untimely(move.kind, getattr(state, "phase", "")) or next(
            (limit for limit in self.kinds[move.kind].limits if _forbids(limit, state, move)), None
        )
        if limit is None:
            return None
        filed = f"refusal.{limit.function.__name__}"
        if self.rules.words.find(filed, "en"):
            return limit.rule, filed
        return limit.rule, limit.says or "refusal.by_rule"

    def _untimely(self, kind: str, phase: str) -> Limit | None:
        return next((m for m in self.moments if kind in m.kinds and not m.function(phase)), None)


def _forbids(limit: Limit, state: Any, move: Move) -> bool:
    verdict = limit.function(state)
    if verdict is True:
        return False
    return not verdict or getattr(move, limit.part, move) not in frozenset(verdict)


def _check_kinds(kinds: list[str], limits: list[Limit], effects: Mapping[str, Any]) -> None:
    if not kinds:
        raise TypeError('The game has no moves. List them all, as in moves = ["dig 1", "dig 2"].')
    for kind in kinds:
        if kind not in effects:
            raise TypeError(f"No rule says what {kind!r} does. Add @rules.effect(id, {kind!r}).")
    for limit in limits:
        for kind in limit.kinds:
            if kind not in kinds:
                raise TypeError(
                    f"Rule {limit.rule!r} limits {kind!r}, which is no kind of move. "
                    + way_out(kind, kinds)
                )
