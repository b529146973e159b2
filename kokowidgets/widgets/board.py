"""The live board."""

from typing import Any

from traitlets import default, observe

from kokowidgets.drawing.heat import with_heat
from kokowidgets.drawing.scene import FONT, INK
from kokowidgets.engine.game import Game
from kokowidgets.engine.match import match_of
from kokowidgets.engine.moves import IllegalMove
from kokowidgets.engine.pictures import still_html
from kokowidgets.text.checks import known_names
from kokowidgets.text.messages import closest

from . import assets, chrome, new_game, notices, settings
from .bot_turn import let_bot_move
from .elements import Element, el, tool
from .frames import Frame, ShapeWriter
from .live import LiveWidget
from .notices import Notice
from .sight import WORDS, Sight
from .still import display_with_still
from .traits import Checked, Viewer


class Board(LiveWidget):
    """A game to play by clicks. Clicks change the game, and the game changes all of its boards.

    Traits: `step`, `viewer`, `language`, `pace`, `time_limit` and `highlight` can be set;
    `length`, `current_player`, `last_move` and `is_over` can be observed.
    """

    viewer = Viewer("table", settings.check_viewer, 'A name or seat, "table" or "xray".')
    language = Checked("en", settings.check_language, '"en" or "de".')
    pace = Checked(
        1.0,
        lambda _, value: settings.check_seconds("pace", value, zero=True),
        "Seconds between bots' moves.",
    )
    time_limit = Checked(
        3.0,
        lambda _, value: settings.check_seconds("time_limit", value, zero=False),
        "CPU seconds that a bot may think about one move.",
    )
    highlight = Checked((), settings.check_highlight, "Places to mark, or place -> number or text.")

    _kind = "board"
    _settings: tuple[str, ...] = ("step", "viewer", "language", "pace", "time_limit", "highlight")
    _playing = True  # whether the browser asks for the next move by itself
    _narrow = _choosing = False
    # These belong to one position, and are dropped when the game moves.
    _moment: Any = None
    _notice: Notice | None = None
    _armed = _held = ""
    _last_sight: tuple[Any, Sight] | None = None

    def __init__(self, game: Game, **traits: Any) -> None:
        name = type(self).__name__
        known_names(name, "trait to set called", traits, (*self._settings, "layout", "tooltip"))
        self.earlier_games: list[Game] = []  # those that "New game" replaced
        self._shakes = 0
        self._shapes = ShapeWriter()
        step = traits.pop("step", None)
        super().__init__(game, **traits)
        try:
            if step is not None:
                self.step = step
        except ValueError:
            self.close()
            raise

    def __setattr__(self, name: str, value: Any) -> None:
        is_new = name[0] != "_" and not hasattr(type(self), name) and name not in vars(self)
        if is_new and (meant := closest(name, self._settings)):
            raise AttributeError(f"{type(self).__name__} has no {name!r}. Did you mean {meant!r}?")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.game!r})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._expect_page()
        self._publish()
        bundle = super()._repr_mimebundle_(**kwargs)
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        if data is not None:
            data["text/html"] = still_html(
                self.game, match_of(self.game).history.now, self.language
            )
        return bundle

    def _ipython_display_(self) -> None:
        data, _ = self._repr_mimebundle_()
        display_with_still(data, WORDS.say("still", self.language))

    @default("_css")
    def _style(self) -> str:
        return assets.style("board", "table")

    @observe("viewer", "language", "pace", "highlight")
    def _setting_changed(self, change: Any) -> None:
        if change["name"] in ("viewer", "language"):
            self._notice, self._held = None, ""
        self._redraw()

    # Drawing

    @property
    def _shown(self) -> Game:
        return self.game

    @property
    def _revision(self) -> str:
        return str(match_of(self._shown).revision)

    def _sight(self, viewer: Any = None, **drawing: Any) -> Sight:
        if self._moment != self._revision:
            self._moment, self._notice, self._armed, self._held = self._revision, None, "", ""
        viewer = self.viewer if viewer is None else viewer
        drawing |= {"narrow": self._narrow, "armed": self._armed}
        # A click is looked up in the scene that it was made on, which need not be drawn again.
        made_of = (self._revision, viewer, self.language, self._held, drawing)
        if self._last_sight is None or self._last_sight[0] != made_of:
            sight = Sight(self._shown, viewer, self.language, held=self._held, **drawing)
            self._last_sight = made_of, sight
        return self._last_sight[1]

    def _build(self) -> Frame:
        sight = self._sight()
        scene, notice = with_heat(sight.scene, self._heat(sight)), self._notice
        frame = {
            "kind": self._kind,
            "revision": self._revision,
            "step": sight.node.step,
            "language": self.language,
            "title": sight.game.title,
            "narrow": self._narrow,
            "armed": self._armed,
            "over": sight.view.is_over,
            "table": [scene.width, scene.height, scene.background, INK, FONT],
            "sprites": {**sight.game.sprites(), **scene.sprites},
            "shapes": self._shapes.write(scene, sight.offered),
            "marks": self._marks(sight),
            "parts": self._parts(sight),
            "words": {state: sight.say(f"connection.{state}") for state in ("waiting", "lost")},
        }
        if notice and notice.shaken:
            frame["shake"] = [notice.shaken, self._shakes]
        if self._moves_by_itself(sight):
            frame["pace"] = self.pace
        return frame

    def _marks(self, sight: Sight) -> list[str]:
        hinted = sight.keys_for(self._notice.move) if self._notice and self._notice.move else []
        return (
            hinted if isinstance(self.highlight, dict) else sight.keys_at(self.highlight) + hinted
        )

    def _heat(self, sight: Sight) -> dict[str, Any]:
        """The numbers and texts to paint, by shape."""
        values = self.highlight.items() if isinstance(self.highlight, dict) else ()
        return {key: value for place, value in values for key in sight.keys_at([place], sight.seat)}

    def _parts(self, sight: Sight) -> dict[str, Element]:
        return {
            "header": chrome.header(sight, self._notice, self._armed, self._why_bot_waits(sight)),
            "trouble": chrome.trouble(sight, self._notice),
            "form": new_game.form(sight) if self._choosing else el("div"),
            "tools": el("div.tools", self._own_tools(sight), chrome.common_tools(sight)),
        }

    def _own_tools(self, sight: Sight) -> tuple[Element | None, ...]:
        run = "pause" if self._playing else "play"
        return (
            tool("undo", sight.say("undo"), enabled=self._turn_before() is not None),
            tool("redo", sight.say("redo"), enabled=self.step < self.length),
            tool(run, sight.say(run), "run") if all(match_of(sight.game).bots) else None,
        )

    def _why_bot_waits(self, sight: Sight) -> str:
        if self._notice and self._notice.kind == "fault":
            return "bot.stopped"
        if match_of(sight.game).rewound:
            return "bot.rewound"
        return "" if self._playing and not self._choosing else "bot.paused"

    def _moves_by_itself(self, sight: Sight) -> bool:
        return sight.bot_is_due and not self._why_bot_waits(sight)

    def _turn_before(self) -> int | None:
        """The step that Undo goes to: before a person's last move, past the bots' replies."""
        node, bots = match_of(self.game).history.now.parent, match_of(self.game).bots
        while node and bots[node.state.seat] and not all(bots):
            node = node.parent
        return node.step if node else None

    # Requests

    def _answer(self, request: dict[str, Any]) -> None:
        kind, action = request.get("type"), str(request.get("action"))
        with match_of(self.game).lock:
            sight, is_fresh = self._sight(), request.get("revision") == self._revision
            if kind == "action" and (handler := getattr(self, f"_on_{action}", None)):
                handler(request.get("value"))
            elif kind == "move" and is_fresh:
                self._try(sight, request.get("move"))
            elif kind == "click" and is_fresh:
                self._click(sight, str(request.get("key")))
            ticks = kind == "tick" and is_fresh and self._moves_by_itself(sight)
        if ticks:
            self._advance(sight)

    def _advance(self, sight: Sight) -> None:
        if sight.bot_is_due:
            self._tell(let_bot_move(sight, self.time_limit))

    def _tell(self, notice: Notice | None) -> None:
        with match_of(self.game).lock:
            self._sight()  # first drop what belongs to an earlier position
            self._notice = notice
            self._shakes += bool(notice and notice.shaken)

    def _report(self, trouble: str) -> None:
        self._tell(Notice("fault", self._sight().say("fault.python"), (trouble,)))

    def _click(self, sight: Sight, key: str) -> None:
        shape = sight.scene.shapes.get(key)
        if shape is None:
            return
        if shape.action and sight.offered:
            self._armed, self._notice = "" if self._armed == shape.action else shape.action, None
        elif shape.move or shape.action:
            self._try(sight, shape.move, key)
        elif shape.note:
            self._tell(Notice("refusal", shape.note, shaken=key))

    def _try(self, sight: Sight, move: Any, key: str = "") -> None:
        if sight.bot_is_due and not sight.offered:
            if self._why_bot_waits(sight) != "bot.stopped":  # keep its fault in sight
                text = sight.say("bot.not-you", player=sight.name(sight.due))
                self._tell(Notice("refusal", text, shaken=key))
            return
        try:
            match_of(sight.game).play_alone(move)
        except IllegalMove as error:
            self._tell(notices.refused(sight, error, key))

    def _on_width(self, narrow: Any) -> None:
        self._narrow = bool(narrow)

    def _on_link(self, step: Any) -> None:
        self.step = step

    def _on_language(self, language: Any) -> None:
        self.language = language

    def _on_undo(self, _: Any) -> None:
        if (step := self._turn_before()) is not None:
            self.game.goto(step)

    def _on_redo(self, _: Any) -> None:
        line, bots = match_of(self.game).history.line, match_of(self.game).bots
        step = min(self.step + 1, self.length)
        while step < self.length and bots[line[step].state.seat] and not all(bots):
            step += 1
        self.game.goto(step)

    def _on_run(self, _: Any) -> None:
        self._playing = not self._playing

    def _on_retry(self, _: Any) -> None:
        self._notice = None

    def _on_hint(self, _: Any) -> None:
        if chrome.may_hint(sight := self._sight()):
            self._tell(notices.hint(sight))

    def _on_hold(self, what: Any) -> None:
        if self._held == "hint" or (self._notice and self._notice.kind != "fault"):
            self._notice = None
        self._held = what if what in ("look", "hint") else ""
        if self._held == "hint":
            self._on_hint(None)

    def _on_new(self, _: Any) -> None:
        self._choosing = not self._choosing

    def _on_cancel(self, _: Any) -> None:
        self._choosing = False

    def _on_start(self, filled: Any) -> None:
        if self._choosing:
            players, options = new_game.read_form(self._sight(), filled)
            self._restart(players, **options)

    def _on_again(self, _: Any) -> None:
        if self.game.is_over:
            self._restart(None)

    def _restart(self, players: Any, **options: Any) -> None:
        earlier = self.game.copy()
        self.game.restart(players, **options)
        if earlier.history:
            self.earlier_games.append(earlier)
        self._choosing, self._playing = False, type(self)._playing
