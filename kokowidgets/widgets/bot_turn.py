"""One move of a bot on a live board. Whatever goes wrong becomes a notice."""

from kokowidgets.engine.bots import read_answer
from kokowidgets.engine.match import match_of
from kokowidgets.engine.moves import IllegalMove
from kokowidgets.guard import Fault, call_guarded
from kokowidgets.text.messages import shown
from kokowidgets.text.words import Verbatim

from .notices import Notice
from .sight import Sight

_PRINTED_LINES, _PRINTED_WIDTH = 4, 160


def let_bot_move(sight: Sight, time_limit: float) -> Notice | None:
    game, name = sight.game, sight.name(sight.due)
    bot, revision, printed = match_of(game).bots[sight.due], match_of(game).revision, list[str]()
    if bot is None:
        return None
    try:
        # Without the lock, so that a bot that thinks for long holds up no cell.
        answer = call_guarded(bot, game.view(sight.due), time_limit=time_limit, printed=printed)
    except Fault as fault:
        text = sight.say(f"fault.{fault.kind}", player=name, seconds=f"{time_limit:g}")
        return Notice("fault", text, (*filter(None, (fault.detail, fault.line)), *_tail(printed)))
    with match_of(game).lock:
        if match_of(game).revision != revision:
            return None
        try:
            move = read_answer(game, answer)
        except IllegalMove as error:
            facts = {"move": Verbatim(shown(answer)), "why": Verbatim(error.reason(sight.language))}
            text = sight.say(
                f"fault.{'none' if answer is None else 'illegal'}", player=name, **facts
            )
            return Notice("fault", text, _tail(printed))
        match_of(game).play_alone(move)
    return Notice("note", "", _tail(printed)) if _tail(printed) else None


def _tail(printed: list[str]) -> tuple[str, ...]:
    lines = "".join(printed).splitlines()[-_PRINTED_LINES:]
    return tuple(line[:_PRINTED_WIDTH] for line in lines)
