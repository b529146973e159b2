"""What an experiment found. The games stay on a shelf and are read when they are needed."""

import csv
import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from . import report, verdict
from .records import BotFault, PlayedGame, Summary
from .runner import Runner
from .shelf import LazyList
from .statistics import Tally


class Result:
    """The outcome of `compare`. As the last line of a cell it draws itself."""

    def __init__(self, runner: Runner) -> None:
        self._plan, self._shelf = runner.plan, runner.shelf
        self.seed = self._plan.schedule.seed
        self.planned = len(self._plan.schedule)  # more than len(games) after an interrupt
        self._lengths: Counter[int] = Counter()  # of the games that no fault cut short
        self._scores: dict[str, Counter[Any]] = {name: Counter() for name in self._plan.bots}
        self._faulty = array("L")
        self.unfinished = 0
        self.summary = self._summarise()

    @property
    def games(self) -> LazyList[PlayedGame]:
        return LazyList(self._game, range(len(self._shelf)), "game")

    @property
    def faults(self) -> LazyList[BotFault]:
        return LazyList(self._fault, self._faulty, "fault")

    @property
    def ranking(self) -> list[str]:
        """The names, best first: by win rate, then by mean score."""
        figures = {n: (s.win_rate, _or_zero(s.mean_score)) for n, s in self.summary.items()}
        return sorted(figures, key=lambda name: figures[name], reverse=True)

    @property
    def mean_turns(self) -> float:
        tally = Tally()
        for turns, count in self._lengths.items():
            tally.add(turns, 1, count)
        return tally.mean

    @cached_property
    def verdict(self) -> str:
        """Who is ahead, and whether that could be luck."""
        return verdict.verdict(self)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write one row a game. Spreadsheets read names as text, never as formulas."""
        seats = range(self._plan.schedule.seats)
        per_seat = [f"{column}_{seat}" for seat in seats for column in ("player", "score", "win")]
        with open(path, "w", encoding="utf-8-sig", errors="replace", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(
                ["game", "seed", *per_seat, "turns", "moves", "finished", "fault_by", "fault"]
            )
            for index, game in enumerate(self.games):
                row: list[Any] = [index, game.seed]
                for name, score in zip(game.players, game.scores, strict=True):
                    row += [_as_text(name), score, game.share(name)]
                fault = (game.fault.bot, game.fault.reason) if game.fault else ("", "")
                writer.writerow(
                    [*row, game.turns, game.move_count, game.finished, *map(_as_text, fault)]
                )

    def __repr__(self) -> str:
        return report.as_text(self)

    def _repr_html_(self) -> str:
        return report.as_html(self)

    def _game(self, index: int) -> PlayedGame:
        number, outcome, line = self._shelf[index]
        seed, players = self._plan.schedule[number]
        source, fault = (number, outcome.moves, self._plan), None
        if cause := outcome.fault:
            fault = BotFault(*source, players[outcome.culprit], cause.kind, cause.reason, line)
        winners = tuple(players[seat] for seat in outcome.winning_seats)
        return PlayedGame(
            *source, seed, players, outcome.turns, outcome.scores, winners, outcome.finished, fault
        )

    def _fault(self, index: int) -> Any:
        return self._game(index).fault

    def _deals(self) -> Iterator[list[PlayedGame]]:
        """The games, grouped by the deal that they share."""
        for _, games in groupby(self.games, lambda game: game.seed):
            yield list(games)

    def _summarise(self) -> dict[str, Summary]:
        wins: dict[str, Tally] = defaultdict(Tally)
        scores: dict[str, Tally] = defaultdict(Tally)
        faults: Counter[str] = Counter()
        index = 0
        for games in self._deals():
            whole = [game for game in games if not game.fault]
            for name in games[0].players:
                wins[name].add(sum(game.share(name) for game in games), len(games))
                if points := [game.scores[game.players.index(name)] for game in whole]:
                    scores[name].add(sum(points), len(points))
                    self._scores[name].update(points)
            self._lengths.update(game.turns for game in whole)
            for game in games:
                self.unfinished += not game.finished
                if game.fault:
                    self._faulty.append(index)
                    faults[game.fault.bot] += 1
                index += 1
        return {
            name: Summary(
                _or_zero(wins[name].mean),
                wins[name].share_interval(),
                scores[name].mean,
                scores[name].mean_interval(),
                faults[name],
                int(wins[name].games),
            )
            for name in self._plan.bots
        }


class Tournament(Result):
    """The outcome of `tournament`."""

    def __init__(self, runner: Runner, skipped: dict[str, str], from_files: bool) -> None:
        super().__init__(runner)
        self.skipped = skipped  # file name -> why it did not play
        self._from_files = from_files

    @cached_property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """`cross_table[a][b]` is a's win rate against b."""
        tallies: dict[tuple[str, ...], Tally] = defaultdict(Tally)
        for game in self.games:
            for pair in (game.players, game.players[::-1]):
                tallies[pair].add(game.share(pair[0]), 1)
        names = self.ranking
        return {a: {b: tallies[a, b].mean for b in names if (a, b) in tallies} for a in names}


def _or_zero(value: float) -> float:
    return value if value == value else 0.0


def _as_text(text: str) -> str:
    return (
        "'" + text
        if text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in ("\t", "\r")
        else text
    )
