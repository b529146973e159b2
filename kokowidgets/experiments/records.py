"""The parts of a result: one bot's figures, one game, one fault."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kokowidgets.engine.game import Game

from .plan import Plan, replayed


class Summary(NamedTuple):
    """One bot's figures. Scores leave out the games that a fault cut short."""

    win_rate: float
    interval: tuple[float, float]
    mean_score: float
    score_interval: tuple[float, float]
    fault_count: int
    games: int


@dataclass(frozen=True)
class _Replayable:
    number: int = field(repr=False)  # in the schedule
    _moves: bytes = field(repr=False)
    _plan: Plan = field(repr=False, compare=False)

    def replay(self) -> Game:
        """The game up to its last move, or up to the fault. People have the bots' seats."""
        return replayed(self._plan.new_game(self.number), self._moves)


@dataclass(frozen=True)
class BotFault(_Replayable):
    bot: str
    kind: str  # "raised", "illegal", "timeout", "flood", "exit", "crash" or "retired"
    reason: str
    # Where an endless loop is caught is a matter of chance.
    line: str = field(compare=False)

    @property
    def family(self) -> tuple[str, ...]:
        """Faults are the same mistake if they differ only in values."""
        if self.kind in ("timeout", "flood", "retired"):
            return self.bot, self.kind
        error = self.reason.partition(":")[0] if self.kind == "raised" else ""
        return self.bot, self.kind, self.line, error


@dataclass(frozen=True)
class PlayedGame(_Replayable):
    seed: int
    players: tuple[str, ...]
    turns: int
    scores: tuple[Any, ...]
    winners: tuple[str, ...]
    finished: bool  # False if it met the cap on moves
    fault: BotFault | None

    @property
    def move_count(self) -> int:
        return len(self._moves) // 2

    def share(self, name: str) -> float:
        """The part of the win that went to this bot."""
        return 1 / len(self.winners) if name in self.winners else 0.0
