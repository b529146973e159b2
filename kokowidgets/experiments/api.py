"""`compare` and `tournament`: check what was asked, run it, and return the result."""

import math
import os
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

from kokowidgets.engine.chance import read_seed
from kokowidgets.engine.game import Game
from kokowidgets.engine.match import MAX_BOT_MOVES
from kokowidgets.text.checks import known_names, whole_number

from .crew import BorrowedCrew, Crew, ProcessCrew, can_start_processes, usable_cores
from .files import BotFile, read_folder
from .packing import Packed
from .plan import Plan
from .result import Result, Tournament
from .runner import Runner, try_files
from .schedule import Schedule

Bots = Mapping[str, Callable[..., Any]]


def compare(
    game_class: type[Game],
    bots: Bots,
    games: int = 1000,
    seed: int | None = None,
    time_limit: float | None = 1.0,
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    max_moves: int = MAX_BOT_MOVES,
    **options: Any,
) -> Result:
    """Seat each bot once, play `games` games in all, and say who is better.

    >>> kw.compare(kw.KommtRein, {"mine": bot, "greedy": kw.kommt_rein.bots.greedy})

    Each deal is played from every seat. A bot that goes wrong, or needs more than `time_limit`
    CPU seconds for a move, loses that game. A game is unfinished after `max_moves` moves.
    An interrupt returns the games that are finished. `options` go to the game.
    """
    packed = _checked_bots(bots)
    plan = _plan(game_class, packed, len(packed), games, seed, time_limit, max_moves, options)
    with closing(_crew(plan, workers, executor)) as crew:
        return Result(_run(plan, crew))


def tournament(
    game_class: type[Game],
    bots: Bots | str | os.PathLike[str],
    games: int = 100,
    seed: int | None = None,
    time_limit: float | None = 1.0,
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    max_moves: int = MAX_BOT_MOVES,
    **options: Any,
) -> Tournament:
    """Let each pair of bots play `games` two-player games, and rank them.

    `bots` is a dict as for `compare`, or a folder of Python files that each define `bot`.
    The files are run as ordinary code, with all your rights: read them first.
    A file that fails is reported, and the rest play. The other arguments are `compare`'s.
    """
    files: dict[str, BotFile] = {}
    skipped: dict[str, str] = {}
    if isinstance(bots, str | os.PathLike):
        files, skipped = read_folder(Path(bots).expanduser())
        entries: dict[str, Packed | BotFile] = dict(files)
    else:
        entries = _checked_bots(bots)
    _need_two(entries, skipped)
    plan = _plan(game_class, entries, 2, games, seed, time_limit, max_moves, options)
    with closing(_crew(plan, workers, executor)) as crew:
        for name, fault in try_files(files, crew).items():
            skipped[Path(files[name].path).name] = str(fault)
            del entries[name]
        _need_two(entries, skipped)
        plan = replace(plan, schedule=Schedule(tuple(entries), 2, games, plan.schedule.seed))
        return Tournament(_run(plan, crew), dict(sorted(skipped.items())), bool(files))


def _run(plan: Plan, crew: Crew) -> Runner:
    runner = Runner(plan, crew)
    try:
        runner.run()
    except KeyboardInterrupt:
        runner.keep_finished_games()
    except Exception as error:
        if not (isinstance(crew, BorrowedCrew) and len(runner.shelf)):
            raise
        runner.keep_finished_games()
        warnings.warn(f"The executor failed, so the run ends early: {error!r}", stacklevel=3)
    return runner


def _crew(plan: Plan, workers: int | None, executor: Executor | None) -> Crew:
    if workers is not None:
        workers = whole_number("workers", workers, 1)
    if executor is not None:
        if not isinstance(executor, Executor):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}. "
                "With Dask, pass client.get_executor()."
            )
        _pack(plan)  # threads need none of it, and other executors will complain by themselves
        return BorrowedCrew(executor, workers)
    if not can_start_processes():
        return Crew()
    if obstacle := _pack(plan):
        warnings.warn(f"{obstacle} So all games are played in this process.", stacklevel=3)
        return Crew()
    # Even one worker is a process of its own: only there can every fault be contained.
    return ProcessCrew(workers or usable_cores())


def _pack(plan: Plan) -> str:
    """Get everything ready to travel, or say what can't."""
    parts = {"The game": plan.game_class, "An option": plan.options}
    parts |= {f"The bot {name!r}": b for name, b in plan.bots.items() if isinstance(b, Packed)}
    for what, part in parts.items():
        try:
            part.pack(keep_importing=plan.game_class.value.__module__)
        except Exception as error:
            return f"{what} uses something that can't be sent to another process ({error})."
    return ""


def _plan(
    game_class: Any,
    bots: dict[str, Packed | BotFile],
    seats: int,
    games: Any,
    seed: Any,
    time_limit: Any,
    max_moves: Any,
    options: dict[str, Any],
) -> Plan:
    if not (isinstance(game_class, type) and issubclass(game_class, Game)):
        raise TypeError(
            "The first argument is a game's class without brackets, such as kw.KommtRein, "
            f"not a {type(game_class).__name__}."
        )
    if seats not in game_class.player_counts:
        counts = ", ".join(map(str, game_class.player_counts))
        raise ValueError(
            f"{game_class.title} has no game for {seats} (it seats {counts}). "
            "compare gives each bot a seat, and tournament lets any number play in pairs."
        )
    if "players" in options:
        raise TypeError("Leave out `players`: the bots are the players.")
    settings = ("games", "seed", "time_limit", "workers", "executor", "max_moves")
    known_names(game_class.title, "option", options, [*game_class.defaults, "deal", *settings])
    seed = read_seed(None) % 10**6 if seed is None else read_seed(seed)  # short enough to copy
    if time_limit is not None and not (isinstance(time_limit, Real) and float(time_limit) > 0):
        raise ValueError(f"time_limit must be seconds above 0, or None, not {time_limit!r}.")
    schedule = Schedule(tuple(bots), seats, whole_number("games", games, 1), seed)
    seconds = math.inf if time_limit is None else float(time_limit)
    max_moves = whole_number("max_moves", max_moves, 1, 10_000_000)
    plan = Plan(Packed(game_class), Packed(options), bots, schedule, seconds, max_moves)
    plan.new_game(0)  # a wrong option is refused here, in the game's own words
    return plan


def _checked_bots(bots: Any) -> dict[str, Packed | BotFile]:
    if not isinstance(bots, Mapping):
        raise TypeError('Give the bots as a dict of names: {"mine": bot, "other": other_bot}.')
    for name, bot in bots.items():
        if not isinstance(name, str) or not name.strip():
            raise TypeError(f"A bot's name must be some text, not {name!r}.")
        if not callable(bot):
            raise TypeError(
                f"The bot {name!r} is a {type(bot).__name__}, not a function. "
                "Give the function itself, without calling it."
            )
    return {name: Packed(bot) for name, bot in bots.items()}


def _need_two(entries: Mapping[str, Any], skipped: dict[str, str]) -> None:
    if len(entries) < 2:
        reasons = "".join(f"\n{name}: {reason}" for name, reason in sorted(skipped.items()))
        raise ValueError(
            f"A tournament needs two bots or more, and has {len(entries)}. "
            f"In a folder, each is a .py file that defines `bot`.{reasons}"
        )
