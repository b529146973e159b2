"""Keeps a browser in step with a game: requests come in, frames go out."""

import time
import traceback
from typing import Any

from anywidget import AnyWidget
from traitlets import All, Bunch, Dict, Int, Unicode, default

from kokowidgets.engine.game import Game
from kokowidgets.engine.match import match_of
from kokowidgets.text.messages import shown

from . import assets
from .frames import Frame, difference
from .traits import Mirror, Step

# Jupyter drops messages that come too fast, so a loop's moves are merged into a few frames.
_FRAMES_AT_ONCE, _FRAMES_A_SECOND = 5, 10
# Widgets that no page has shown yet. Of these, only a game's newest follow its moves.
_UNSEEN_KEPT_AWAKE = 3
# The length comes first, so that a linked slider's maximum grows before its value does.
MIRRORS = ("length", "step", "current_player", "last_move", "is_over")


class LiveWidget(AnyWidget):
    step = Step(lambda game: game.step, "The game's step.").tag(sync=True, echo_update=False)
    length = Mirror(
        lambda game: len(match_of(game).history.line) - 1, "The moves in the current line."
    )
    current_player = Mirror(lambda game: game.current_player, "Who is due.")
    last_move = Mirror(
        lambda game: match_of(game).history.now.move, "The move that led to this step."
    )
    is_over = Mirror(lambda game: game.is_over, "Whether the game has ended.")

    _esm = Unicode().tag(sync=True)
    _css = Unicode().tag(sync=True)
    # Read when a page loads. From then on the browser patches its copy.
    _frame = Dict().tag(sync=True, to_json=lambda _, widget: widget._whole_frame())
    # marimo runs dependent cells again only when the browser sets a trait.
    _nudge = Int(0).tag(sync=True, echo_update=False)

    _ready = _observed = _unseen = _stale = _promised = _answering = False

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                f"{type(self).__name__} needs a game, such as kw.Kokonana(), not {shown(game)}."
            )
        self._game = game
        self._sent: Frame = {"id": 0}
        self._pages: set[str] = set()
        self._allowance, self._refilled = float(_FRAMES_AT_ONCE), time.monotonic()
        self._stale = True
        super().__init__(**traits)
        self._ready = True
        self._mirrored = self._read_mirrors()
        self.on_msg(self._receive)
        self._expect_page()

    @property
    def game(self) -> Game:
        return self._game

    @default("_esm")
    def _script(self) -> str:
        return assets.script()

    # For subclasses

    def _build(self) -> Frame:
        raise NotImplementedError

    def _answer(self, request: dict[str, Any]) -> None:
        raise NotImplementedError

    def _report(self, trouble: str) -> None:
        raise NotImplementedError

    def _goto(self, step: int) -> None:
        self.game.goto(step)

    # Following the game

    def game_changed(self) -> None:
        if self._pages or self._unseen:
            self._redraw()
        else:
            self._stale = True

    def _follow(self) -> None:
        """Watch the game only while a page or an observer would notice."""
        game = self.game
        wanted = self.comm is not None and (self._pages or self._unseen or self._observed)
        with match_of(game).lock:
            if not wanted:
                match_of(game).unsubscribe(self)
            elif self not in match_of(game).subscribers:
                match_of(game).subscribe(self)
                self._stale = True

    def _expect_page(self) -> None:
        self._unseen = not self._pages
        self._follow()
        waiting = [
            w for w in match_of(self.game).subscribers if isinstance(w, LiveWidget) and w._unseen
        ]
        for widget in [w for w in waiting if w is not self][: 1 - _UNSEEN_KEPT_AWAKE]:
            widget._unseen = False
            widget._follow()

    def _read_mirrors(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in MIRRORS}

    def announce_changes(self) -> None:
        for name in MIRRORS if self._observed else ():
            # Read afresh each time: an observer may itself move the game.
            old, new = self._mirrored[name], getattr(self, name)
            if old != new:
                self._mirrored[name] = new
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        self._count_observers()

    def unobserve(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().unobserve(handler, names, type)
        self._count_observers()

    def _count_observers(self) -> None:
        if self._ready:
            if not self._observed:
                self._mirrored = self._read_mirrors()
            by_type = (self._trait_notifiers.get(name, {}) for name in (*MIRRORS, All))
            self._observed = any(any(handlers.values()) for handlers in by_type)
            self._follow()

    def close(self) -> None:
        super().close()
        if self._ready and self in match_of(self.game).subscribers:
            self._follow()

    # Frames out

    def _redraw(self) -> None:
        self._stale = True
        if not self._ready or self._answering:
            return
        now = time.monotonic()
        earned = (now - self._refilled) * _FRAMES_A_SECOND
        self._allowance, self._refilled = min(self._allowance + earned, _FRAMES_AT_ONCE), now
        if self._allowance >= 1:
            self._allowance -= 1
            self._publish()
        elif not self._promised:
            # The browser then asks for the last frame, which needs no timer and no thread here.
            self._promised = True
            self.send({"type": "stale"})

    def _publish(self, **reply: Any) -> None:
        with match_of(self.game).lock:
            old = self._sent
            if self._stale or self not in match_of(self.game).subscribers:
                self._stale = self._promised = False
                frame = {**self._build(), "id": old["id"]}
                if frame != old:
                    self._sent = {**frame, "id": old["id"] + 1}
            if self._sent is not old or reply:
                changes = difference(old, self._sent)
                self.send({"type": "patch", "base": old["id"], "changes": changes, **reply})
                if "step" in changes:
                    self.send_state("step")  # for jslink

    def _whole_frame(self) -> Frame:
        self._publish()
        return self._sent

    def _should_send_property(self, key: str, value: Any) -> bool:
        return key != "step" and super()._should_send_property(key, value)

    # Requests in

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """`read_only` doesn't bind a browser, so all else that it writes is dropped here."""
        if "step" in sync_data:
            self._receive(self, {"type": "action", "action": "link", "value": sync_data["step"]})
        super().set_state({k: v for k, v in sync_data.items() if k in ("_nudge", "_view_count")})

    def _receive(self, _: Any, request: Any, buffers: Any = None) -> None:
        if not isinstance(request, dict):
            return
        kind, page = request.get("type"), str(request.get("page"))
        reply = {"page": page, "number": request.get("number")}
        if kind in ("hello", "goodbye"):
            (self._pages.add if kind == "hello" else self._pages.discard)(page)
            self._unseen = False
            self._follow()
            if kind == "hello":
                self._greet(request.get("frame"), reply)
            return
        self._answering = True
        try:
            self._answer(request)
        except Exception as error:  # Jupyter would swallow it
            self._report("".join(traceback.format_exception_only(error)).strip())
        finally:
            self._answering, self._stale = False, True
            self._publish(**reply)

    def _greet(self, frame_id: Any, reply: dict[str, Any]) -> None:
        with match_of(self.game).lock:
            if frame_id == self._sent["id"]:
                self._publish(**reply)
            else:
                self.send({"type": "frame", "frame": self._whole_frame(), **reply})
