"""Play a batch of games under the guard. This is all that a worker does."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

from kokowidgets.engine.bots import read_answer
from kokowidgets.engine.game import Game
from kokowidgets.engine.moves import IllegalMove
from kokowidgets.guard import Fault, Watch
from kokowidgets.guard.fault import Place, is_library, shorten
from kokowidgets.guard.watch import Heartbeat

from . import dice
from .files import LOADING_TIME
from .journal import LENGTH, LOADING, NOBODY, Journal
from .plan import Outcome, Plan, outcome_of

LONGEST_BATCH = 0.25  # seconds, after which finished games are handed in
COSTLY = ("timeout", "flood", "crash")  # faults that are too slow to suffer a thousand times


def play_batch(
    plan: Plan,
    numbers: range,
    retired: frozenset[str],
    journal: Path | None = None,
    on_tick: Heartbeat | None = None,
) -> list[Outcome | None]:
    """Play the first of these games, and as many more as fit. None stands for a forfeit."""
    referee = _Referee(plan, retired, Journal.open(journal, plan.max_moves))
    due = monotonic() + LONGEST_BATCH
    with dice.global_state_kept():
        while rest := numbers[len(referee.outcomes) :]:
            watch = Watch(LOADING_TIME, on_tick)
            try:
                watch.run(referee.play, rest, watch, due)
                break
            except Fault as fault:
                referee.blame(fault)
                if fault.kind in COSTLY or monotonic() > due:
                    break
    return referee.outcomes


class _Referee:
    def __init__(self, plan: Plan, retired: frozenset[str], journal: Journal) -> None:
        self.plan, self.retired, self.journal = plan, retired, journal
        self.outcomes: list[Outcome | None] = []
        self.game = plan.new_game(0)  # unwatched, so that no bot pays for a game's first imports
        self.codes = {move: code for code, move in enumerate(self.game.notation.moves)}
        self.asked: int | None = None  # the seat whose bot is running

    def play(self, numbers: range, watch: Watch, due: float) -> None:
        for number in numbers:
            self.outcomes.append(self._play_game(number, watch))
            if monotonic() > due:
                return

    def blame(self, fault: Fault) -> None:
        if self.asked is None:
            raise RuntimeError(f"The game itself went wrong, not a bot. {fault}") from fault
        plain = Fault(*fault.args)  # without its traceback, which holds the whole game
        self.outcomes.append(outcome_of(self.game, self.journal.moves, plain, self.asked))

    def _play_game(self, number: int, watch: Watch) -> Outcome | None:
        self.asked = None
        seed, players = self.plan.schedule[number]
        if not self.retired.isdisjoint(players):
            return None
        head, noted, codes = self.journal.head, self.journal.codes, self.codes
        lap, time_limit = watch.lap, self.plan.time_limit
        lap(LOADING_TIME)
        self.journal.begin(number)
        self.game = game = self.plan.new_game(number)
        dice.seed_all(seed)
        bots = []
        for seat, name in enumerate(players):
            head[LOADING] = self.asked = seat
            bots.append(self.plan.bots[name].fresh())
            lap(LOADING_TIME)
        head[LOADING], self.asked = NOBODY, None

        for step in range(self.plan.max_moves):
            due = game.current_seat
            if due is None:
                break
            view = game.view(due)
            lap(time_limit)
            self.asked = due
            answer = bots[due](view)
            lap(LOADING_TIME)
            try:
                move = read_answer(game, answer)
            except IllegalMove as refusal:
                place = _returning_line(bots[due], game, answer is None)
                fault = Fault("illegal", shorten(str(refusal)), "", place)
                return outcome_of(game, self.journal.moves, fault, due)
            self.asked = None
            game.play(move)
            noted[step], head[LENGTH] = codes[move], step + 1
        return outcome_of(game, self.journal.moves)


def _returning_line(bot: Callable[..., Any], game: Game, gave_none: bool) -> Place | None:
    """A wrong answer leaves no traceback, so ask once more and see where the bot returns."""
    returns: list[tuple[Any, str, int, int]] = []

    def note(frame: FrameType, event: str, value: Any) -> None:
        # A move that is only handed on is blamed on the helper that made it.
        code, handed_on = frame.f_code, value is not None and returns and returns[0][0] is value
        if event == "return" and not handed_on and not is_library(code.co_filename):
            returns[:] = [(value, code.co_filename, frame.f_lineno, code.co_firstlineno)]

    view, earlier, answer = game.view(game.current_seat), sys.getprofile(), None
    sys.setprofile(note)
    try:
        with suppress(Exception):
            answer = bot(view)
    finally:
        sys.setprofile(earlier)
    if not returns:
        return None
    _, filename, line, first_line = returns[0]
    try:
        read_answer(game, answer)
    except IllegalMove:
        if (answer is None) == gave_none:
            return filename, line
    return filename, first_line
