"""What a board says in answer to a click, until the next one."""

from typing import Any, NamedTuple

from kokowidgets.engine.bots import Hint
from kokowidgets.engine.game import Game
from kokowidgets.engine.moves import IllegalMove, Move
from kokowidgets.text.words import Verbatim

from .sight import Sight


class Notice(NamedTuple):
    kind: str  # "refusal", "hint", "note" or "fault"
    text: str
    details: tuple[str, ...] = ()  # shown as code
    move: Move | None = None  # marked on the board
    shaken: str = ""  # the key of the shape that was clicked
    refusal: IllegalMove | None = None


def refused(sight: Sight, error: IllegalMove, key: str = "") -> Notice:
    return Notice("refusal", error.reason(sight.language), shaken=key, refusal=error)


def gives_hints(game: Game) -> bool:
    return type(game).hint is not Game.hint


def hint_is_private(sight: Sight) -> bool:
    """Whether the seat that is due knows something that the viewer may not."""
    if sight.xray or sight.due in (None, sight.seat):
        return False
    return sight.game.view(sight.due).fields != sight.game.view(None).fields


def hint(sight: Sight) -> Notice | None:
    advice = sight.game.hint(sight.game.view(sight.due))
    if advice is None:
        return None
    advice = Hint(*advice)
    move = Move(advice.move)
    facts: dict[str, Any] = {"place": move.place, "colour": move.colour, **advice.facts}
    why, what = sight.say(advice.phrase, **facts), sight.describe(move)
    return Notice("hint", sight.say("hint", move=Verbatim(what), why=Verbatim(why)), move=move)
