"""Applies a rulebook. `legal` and `objection` ask the same functions, so they can't disagree."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from kokowidgets.text.messages import way_out

from .kinds import Kind
from .moves import Move
from .notation import Notation
from .rules import Limit, Rulebook, game_goes_on

_ANSWERS_KEPT = 128  # more would keep the garbage collector busy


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
        self._situation: Any = rules.fields_read and attrgetter("seat", *rules.fields_read)

    @classmethod
    def of(cls, rules: Rulebook, moves: Iterable[str], aliases: Mapping[str, str]) -> "Referee":
        moves = tuple(moves)
        if moves not in rules.referees:
            rules.referees[moves] = cls(rules, Notation(moves, aliases))
        return rules.referees[moves]

    def legal(self, state: Any) -> tuple[Move, ...]:
        if state.seat is None:
            return ()
        phase = getattr(state, "phase", "")
        kinds = self._kinds_by_phase.get(phase)
        if kinds is None:
            kinds = [kind for name, kind in self.kinds.items() if not self._untimely(name, phase)]
            self._kinds_by_phase[phase] = kinds
        if len(kinds) == 1:
            return kinds[0].allowed(state)
        situation = self._situation and self._situation(state)
        moves = self._answers.get(situation, ())
        if not moves:
            for kind in kinds:
                moves += kind.allowed(state)
            if situation:
                if len(self._answers) >= _ANSWERS_KEPT:
                    self._answers.clear()
                self._answers[situation] = moves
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
