"""One dealt game, without its history: it makes nodes, and answers questions about them."""

from typing import TYPE_CHECKING, Any

from kokowidgets.text.words import Verbatim, spoken_name

from .chance import seed_for_bots
from .events import Event, Narrator, tell_nobody
from .history import Node
from .moves import IllegalMove, Move, refusal
from .referee import Referee

if TYPE_CHECKING:
    from .game import Game
    from .view import View


class Table:
    def __init__(self, game: "Game") -> None:
        # A twin answers for the game, so that old views stay as they are after `restart`.
        self.game = object.__new__(type(game))
        vars(self.game).update(vars(game))
        self.referee = Referee.of(game.rules, game.moves, game.aliases)
        self.effects = self.referee.effects
        self.bot_seed = seed_for_bots(game.seed)

    def view(self, node: Node, seat: int | None) -> "View":
        return self.game.view_class(self, node, seat)

    def legal(self, node: Node) -> tuple[Move, ...]:
        if node.legal is None:
            node.legal = self.referee.legal(node.state)
        return node.legal

    def legal_move(self, node: Node, text: Any) -> Move:
        """The legal move that a text names, or IllegalMove."""
        legal = node.legal or self.legal(node)
        if type(text) is not Move or text not in legal:
            text = self.referee.notation.read(text, legal)
            if text not in legal:
                raise self._refusal(node, text)
        return text

    def after(self, node: Node, move: Move) -> Node:
        """The node that a legal move leads to."""
        state = self.effects[move.kind](node.state, move, tell_nobody)
        if state is None:
            raise TypeError(f"The rule for {move.kind!r} must return the next state.")
        return Node(node, move, state)

    def events(self, node: Node) -> tuple[Event, ...]:
        """All events of the move that led to a node, private ones included."""
        if node.events is None:
            game, before = self.game, None if node.parent is None else node.parent.state
            mover = None if before is None else before.seat
            tell = Narrator(game.rules, game.players, node.step, mover, node.move)
            if before is None:
                game.tell_setup(node.state, tell)
            else:
                self.effects[node.move.kind](before, node.move, tell)
                game.tell_more(before, node.move, node.state, tell)
            node.events = tuple(tell.events)
        return node.events

    def _refusal(self, node: Node, move: Move) -> IllegalMove:
        objection = self.referee.objection(node.state, move)
        if objection is None:
            raise RuntimeError(f"The rules changed their mind about {move!r}. Do they use chance?")
        (rule, phrase), rules, seat = objection, self.game.rules, node.state.seat

        def reason(language: str) -> str:
            return rules.words.say(
                phrase,
                language,
                player="" if seat is None else spoken_name(self.game.players[seat], language),
                place=move.place,
                colour=move.colour,
                view=self.view(node, None),
                rule=Verbatim(rules[rule].say(language)),
            )

        return refusal(move, rule, self.legal(node), reason)
