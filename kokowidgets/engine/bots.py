"""What all games' bots share."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from .moves import Move

if TYPE_CHECKING:
    from .game import Game
    from .view import View


def random_bot(view: "View") -> Move:
    """Any legal move."""
    return view.rng.choice(view.legal_moves)


def with_number(name: str, play: Callable[..., Move], n: int) -> Callable[[Any], Move]:
    """The bot `play(view, n)`, with a name such as "memory(6)". Unlike a lambda, it pickles."""
    bot = partial(play, n=n)
    vars(bot).update(__name__=f"{name}({n})", __doc__=play.__doc__)
    return bot


def seat_due(view: "View") -> int:
    if view.current_seat is None:
        raise ValueError("The game is over, so there is no move to choose.")
    return view.current_seat


def moves_due(view: "View") -> tuple[Move, ...]:
    """The legal moves of whoever is due, also in a bystander's view. Everybody can see them."""
    seat_due(view)
    return view._setup.legal(view._node)


class Hint(NamedTuple):
    """A good move, and the phrase that says why, with its facts."""

    move: Move
    phrase: str
    facts: dict[str, Any]


def read_answer(game: "Game", answer: Any) -> Move:
    """The legal move that the bot who is due has returned, or IllegalMove."""
    return game._match.bot_move(game._match.history.now, answer)
