"""What a worker is told, and what it answers. Both cross between processes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from kokowidgets.guard import Fault

from .files import BotFile
from .packing import Packed
from .schedule import Schedule

if TYPE_CHECKING:
    from kokowidgets.engine.game import Game


@dataclass(frozen=True)
class Plan:
    game_class: Packed
    options: Packed
    bots: dict[str, Packed | BotFile]
    schedule: Schedule
    time_limit: float
    max_moves: int

    def new_game(self, number: int) -> "Game":
        seed, players = self.schedule[number]
        return self.game_class.shared()(list(players), seed=seed, **self.options.shared())


class Outcome(NamedTuple):
    """How one game went. Its moves are kept, since a bot may not play the same way twice."""

    moves: bytes
    turns: int
    scores: tuple[Any, ...]
    winning_seats: tuple[int, ...]
    finished: bool
    fault: Fault | None = None
    culprit: int = -1  # the seat of the bot at fault


def outcome_of(game: "Game", moves: bytes, fault: Fault | None = None, seat: int = -1) -> Outcome:
    others = tuple(other for other in range(len(game.players)) if other != seat)
    winners = others if fault else game.winning_seats
    finished = game.is_over or fault is not None
    return Outcome(moves, game.turns, tuple(game.scores), winners, finished, fault, seat)


def replayed(game: "Game", moves: bytes) -> "Game":
    all_moves = game.notation.moves
    for code in memoryview(moves).cast("H"):
        game.play(all_moves[code])
    return game
