"""The rule explorer: a board with a timeline and study panels."""

from typing import Any

from traitlets import default, observe

from kokowidgets.engine.game import Game
from kokowidgets.engine.match import match_of
from kokowidgets.text.checks import one_of

from . import assets, settings
from .board import Board
from .elements import Element, button, el, truth
from .frames import Frame
from .notices import Notice
from .panels import cards, code, inspector, knowledge, rulebook, timeline, why_not
from .panels.rulebook import OpenExample
from .sight import TABLE, XRAY, Sight
from .traits import Checked

TABS = ("step", "why", "knowledge", "state", "code", "rules")


class Explorer(Board):
    """A game, step by step, with the rules that each step sets off.

    It has a Board's traits, and `show_future`: False hides the moves after `step`.
    """

    show_future = Checked(
        True,
        lambda _, value: one_of("show_future", value, (True, False)),
        "Whether the moves after `step` are listed.",
    )

    _kind = "explorer"
    _playing = False
    _tab = TABS[0]
    _unfolded: frozenset[str] = frozenset()
    _question: why_not.Question | None = None
    _example: OpenExample | None = None
    _examples_opened = 0
    _whole_code_at: Any = None

    @default("_css")
    def _style(self) -> str:
        return assets.style("board", "table", "explorer")

    @observe("show_future")
    def _future_changed(self, _: Any) -> None:
        self._redraw()

    # Drawing

    @property
    def _shown(self) -> Game:
        return self._example.game if self._example else self.game

    @property
    def _revision(self) -> str:
        return f"{self._examples_opened if self._example else 0}.{match_of(self._shown).revision}"

    def _sight(self, viewer: Any = None, **drawing: Any) -> Sight:
        viewer = self._example.viewer if self._example else None
        return super()._sight(viewer, knowledge=self._tab == "knowledge")

    def _build(self) -> Frame:
        frame = super()._build()
        if self._tab == "why":  # a click now asks about a place
            frame["shapes"] = {key: _asking(shape) for key, shape in frame["shapes"].items()}
        return {**frame, "asking": self._tab == "why"}

    def _marks(self, sight: Sight) -> list[str]:
        marks = super()._marks(sight)
        if self._tab == "why" and self._question:
            return marks + why_not.marks(sight, self._question)
        if self._tab == "step" and not (self._notice and self._notice.move):
            return marks + cards.marks(sight)
        return marks

    def _parts(self, sight: Sight) -> dict[str, Element]:
        tabs = (
            button(
                sight.say(f"tab.{tab}"),
                "tab",
                tab,
                look="tab",
                aria_pressed=truth(tab == self._tab),
            )
            for tab in TABS
        )
        panel = el(
            "div.panel",
            self._panel(sight),
            key=f"{self._tab} {self._examples_opened}",
            role="region",
            aria_label=sight.say(f"tab.{self._tab}"),
            data_panel=self._tab,
            tabindex=0,
        )
        return {
            **super()._parts(sight),
            "phases": cards.phases(sight),
            "timeline": timeline.controls(sight, self._playing),
            "moves": timeline.move_list(sight, self.show_future),
            "example": rulebook.banner(sight, self._example),
            "tabs": el("div.tabs", tabs),
            "panel": panel,
        }

    def _panel(self, sight: Sight) -> tuple[Any, ...]:
        name = "example" if self._example else code.variable_of(self)
        match self._tab:
            case "why":
                return why_not.panel(sight, self._question, self._unfolded)
            case "knowledge":
                return knowledge.panel(sight)
            case "state":
                return inspector.panel(sight, name, self._unfolded)
            case "code":
                return code.panel(sight, name, self._example, self._whole_code_at == self._revision)
            case "rules":
                return rulebook.panel(sight)
        refusal = self._notice.refusal if self._notice else None
        return cards.panel(sight, refusal, self._example, self._unfolded)

    def _own_tools(self, sight: Sight) -> tuple[Element | None, ...]:
        return (knowledge.chooser(sight),)

    def _why_bot_waits(self, sight: Sight) -> str:
        why = super()._why_bot_waits(sight)
        return why if why == "bot.stopped" else "" if self._playing else "bot.stepwise"

    def _moves_by_itself(self, sight: Sight) -> bool:
        replays = self._playing and timeline.has_future(sight)
        return not self._choosing and (replays or super()._moves_by_itself(sight))

    # Requests

    def _goto(self, step: int) -> None:
        super()._goto(step)
        if self._example:
            self._on_leave(None)
            self._redraw()

    def _advance(self, sight: Sight) -> None:
        game = sight.game
        if timeline.has_future(sight):
            game.redo()
        else:
            super()._advance(sight)
        if game.step == len(match_of(game).history.line) - 1 and (
            game.is_over or not any(match_of(game).bots)
        ):
            self._playing = False

    def _click(self, sight: Sight, key: str) -> None:
        shape = sight.scene.shapes.get(key)
        if self._tab == "why" and shape and (question := why_not.about(sight, shape)):
            self._question = question
        else:
            super()._click(sight, key)

    def _try(self, sight: Sight, move: Any, key: str = "") -> None:
        coming = match_of(sight.game).history.line[sight.node.step + 1 : sight.node.step + 2]
        super()._try(sight, move, key)
        now = match_of(sight.game).history.now
        if coming and now is not sight.node and not self.show_future:
            self._tell(Notice("note", sight.say(f"guess.{'right' if now in coming else 'other'}")))

    def _on_goto(self, step: Any) -> None:
        self._playing = False
        self._shown.goto(min(max(int(step), 0), len(match_of(self._shown).history.line) - 1))

    def _on_first(self, _: Any) -> None:
        self._on_goto(0)

    def _on_back(self, _: Any) -> None:
        self._on_goto(self._shown.step - 1)

    def _on_forward(self, _: Any) -> None:
        self._playing = False
        self._advance(self._sight())

    def _on_last(self, _: Any) -> None:
        self._on_goto(len(match_of(self._shown).history.line))

    def _on_branch(self, fork: Any) -> None:
        step, move = str(fork).split(" ", 1)
        game, line = self._shown, match_of(self._shown).history.line
        if int(step) < len(line) and move in match_of(game).history.branches(line[int(step)]):
            self._on_goto(step)
            match_of(game).play_alone(move)
            match_of(game).rewound = match_of(game).history.now is not line[-1]

    def _on_viewer(self, chosen: Any) -> None:
        viewer = (
            chosen if chosen in (TABLE, XRAY) else settings.viewer_for(self._shown, int(chosen))
        )
        if self._example:
            self._example = self._example._replace(viewer=viewer)
        else:
            self.viewer = viewer

    def _on_tab(self, tab: Any) -> None:
        self._tab = one_of("tab", tab, TABS)

    def _on_fold(self, key: Any) -> None:
        self._unfolded ^= {str(key)}

    def _on_ask(self, filled: Any) -> None:
        text = str(filled.get("move", "") if isinstance(filled, dict) else filled)[:200]
        self._tab, self._question = "why", why_not.typed(self._sight(), text)

    def _on_whole(self, _: Any) -> None:
        self._whole_code_at = self._revision

    def _on_example(self, rule: Any) -> None:
        self._example = rulebook.open_example(type(self.game), rule)
        self._examples_opened += 1
        self._tab, self._playing, self._question, self._choosing = "step", False, None, False

    def _on_leave(self, _: Any) -> None:
        self._example, self._playing, self._question = None, False, None

    def _on_new(self, _: Any) -> None:
        self._on_leave(None)
        super()._on_new(None)

    def _on_again(self, _: Any) -> None:
        if self._example:
            self._on_example(self._example.rule)
        else:
            super()._on_again(None)


def _asking(shape: Frame) -> Frame:
    """The shape with no move to play, and clickable if it is a place."""
    looks = {name: value for name, value in shape.items() if name != "move"}
    return {**looks, "click": 1} if "place" in shape and "box" in shape else looks
