"""What all games' bots share."""

from typing import TYPE_CHECKING, Any, NamedTuple

from .moves import IllegalMove, Move

if TYPE_CHECKING:
    from .game import Game
    from .view import View


def random_bot(view: "View") -> Move:
    """Any legal move."""
    return view.rng.choice(view.legal_moves)


class Hint(NamedTuple):
    """A good move, and the phrase that says why, with its facts."""

    move: Move
    phrase: str
    facts: dict[str, Any]


def read_answer(game: "Game", answer: Any) -> Move:
    """The legal move that the bot who is due has returned, or IllegalMove."""
    return checked_answer(game, game._history.now, answer)


def checked_answer(game: "Game", node: Any, answer: Any) -> Move:
    try:
        return game._table.legal_move(node, answer)
    except IllegalMove as error:
        name = game.players[node.state.seat]
        if answer is None:
            raise error.within(f"The bot {name} returned None. Is a `return` missing?") from None
        raise error.within(f"The bot {name} chose a move that is not allowed") from None
