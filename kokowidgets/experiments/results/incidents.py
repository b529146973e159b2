"""The parts that all reports share: the set-up, warnings, faults, and what was printed."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..wording import counted, say
from .games import BotFault
from .page import BLUE, RED, TextPage
from .positions import excerpt, program_for

if TYPE_CHECKING:
    from .experiment import Experiment

FAULTS_SHOWN = 3  # kinds of mistake for each bot
PICTURES_SHOWN = 12
LINES_SHOWN = 100  # of what the bots printed, shared among them


def setting(result: "Experiment") -> list[str]:
    options = [f"{name}={value!r:.40}" for name, value in result._job.options.shared().items()]
    return [result._job.game_class().title, *options, f"seed={result.seed}"]


def notes(result: "Experiment") -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    if len(result.games) < result.planned:
        yield say("note.stopped", played=len(result.games), planned=result.planned)
    if result.unfinished:
        games = counted(result.unfinished, "games")
        yield say("note.unfinished", moves=result._job.max_moves, games=games)
    if result.faults:
        yield say("note.faults", games=counted(len(result.faults), "games"))


def write_faults(result: "Experiment", page: TextPage) -> None:
    firsts: dict[tuple[str, ...], tuple[int, BotFault]] = {}
    counts: Counter[tuple[str, ...]] = Counter()
    for index, fault in enumerate(result.faults):
        firsts.setdefault(fault.family, (index, fault))
        counts[fault.family] += 1
    shown = 0
    for name in result._job.bots:
        families = [family for family in counts if family[0] == name]
        families.sort(key=lambda family: (family[1] == "retired", -counts[family]))
        for family in families[:FAULTS_SHOWN]:
            shown += 1
            _write_fault(page, *firsts[family], counts[family], shown <= PICTURES_SHOWN)
        if rest := sum(counts[family] for family in families[FAULTS_SHOWN:]):
            heading = say("faults.other", bot=name, games=counted(rest, "games"))
            page.box(RED, heading, (say("faults.see"), ""))


def _write_fault(page: TextPage, index: int, fault: BotFault, count: int, drawn: bool) -> None:
    facts = {"bot": fault.bot, "games": counted(count, "games")}
    if fault.kind == "retired":
        page.box(RED, say("faults.retired", **facts), (fault.reason, ""))
        return
    excerpts = [(fault.reason, fault.line)]
    if fault.printed:
        heading = say("prints.in-move" if count == 1 else "prints.in-first-move")
        excerpts.append(excerpt(heading, fault._printout, from_the_end=True))
    variant = f" ({fault.variant})" if fault.variant else ""
    page.box(RED, say("faults.lost", **facts), *excerpts)
    if program := program_for(fault):
        view = f"view = game.view(game.current_player)  # {say('faults.view')}"
        way_in = say("faults.program"), f"{program}\n{view}\nkw.Explorer(game)"
    else:
        way_in = say("faults.too-long", index=str(index)), ""
    label = say("faults.position", step=fault.move_count) + variant
    page.fold(label, way_in, (lambda: fault.replay().to_svg()) if drawn else None)


def write_prints(result: "Experiment", page: TextPage) -> None:
    for name, (index, printout) in result._first_prints.items():
        heading = say("prints.bot" if name else "prints.rules", bot=name, game=str(index))
        heading, lines = excerpt(
            heading, printout, max(LINES_SHOWN // len(result._first_prints), 5)
        )
        excerpts = [("", lines)]
        if rest := result._lines_printed[name] - printout.lines:
            excerpts.append((say("prints.later", lines=counted(rest, "lines")), ""))
        page.box(BLUE, heading, *excerpts)
