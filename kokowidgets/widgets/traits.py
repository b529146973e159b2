"""Traits that read straight from the game, so that a board nobody watches needs no updates."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from traitlets import TraitError, TraitType

from kokowidgets.engine.match import match_of

from .settings import usual_viewer

if TYPE_CHECKING:
    from kokowidgets.engine.game import Game


class BadValue(TraitError, ValueError):
    """A trait was given a value that it can't take."""


class Mirror(TraitType[Any, Any]):
    read_only = True

    def __init__(self, read: Callable[["Game"], Any], help: str) -> None:
        super().__init__(allow_none=True, help=help)
        self.read = read

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self.read(obj.game)


class Step(Mirror):
    read_only = False

    def set(self, obj: Any, value: Any) -> None:
        try:
            obj._goto(value)
        except ValueError as error:
            raise BadValue(str(error)) from None


class Checked(TraitType[Any, Any]):
    """A trait whose check gives the value to keep, or raises ValueError with the way out."""

    def __init__(self, default: Any, check: Callable[[Any, Any], Any], help: str) -> None:
        super().__init__(default, help=help)
        self.check = check

    def validate(self, obj: Any, value: Any) -> Any:
        try:
            return self.check(obj, value)
        except ValueError as error:
            raise BadValue(str(error)) from None


class Viewer(Checked):
    """A choice holds for the players that it was made for. A new table starts from the usual."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        seats = (obj.game.players, match_of(obj.game).bots)
        if vars(obj).get("_viewer_chosen_for") != seats:
            obj._viewer_chosen_for, obj._trait_values[self.name] = seats, usual_viewer(obj.game)
        return super().get(obj, cls)

    def set(self, obj: Any, value: Any) -> None:
        self.get(obj)
        super().set(obj, value)
