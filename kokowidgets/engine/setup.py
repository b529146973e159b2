"""What a game is, apart from its history: players, options, deal and rules."""

import json
from random import Random
from typing import TYPE_CHECKING, Any

from kokowidgets.text.messages import as_json
from kokowidgets.text.words import Verbatim, spoken_name

from .chance import seed_for_bots
from .events import Event, Narrator, tell_nobody
from .frozen import FrozenDict
from .history import Node
from .moves import IllegalMove, Move, refusal
from .referee import Referee
from .thoughts import Thoughts

if TYPE_CHECKING:
    from .game import Game
    from .view import View


class Setup:
    """It never changes. It makes nodes, and answers questions about them."""

    def __init__(
        self,
        game: "Game",
        players: tuple[str, ...],
        options: dict[str, Any],
        seed: int,
        deal: Any = None,
        arrangement: Any = None,
    ) -> None:
        self.players, self.seed, self.arrangement = players, seed, arrangement
        self.bot_seed = seed_for_bots(seed)
        # A game's methods read `self.players`, which `restart` changes. Old views need the old.
        self.definition = definition = object.__new__(type(game))
        vars(definition).update(vars(game), _setup=self, _match=None, arrangement=arrangement)
        self.options = FrozenDict(definition.check_options(options))
        dealt = definition.make_deal(Random(seed)) if deal is None else definition.check_deal(deal)
        self.deal_as_json = as_json(dealt, "The deal")
        self.rules = definition.rules
        self.referee = Referee.of(self.rules, definition.moves, definition.aliases)
        self.effects = self.referee.effects

    @property
    def deal(self) -> Any:
        return json.loads(self.deal_as_json)

    def first_node(self) -> Node:
        definition = self.definition
        if self.arrangement is None:
            state = definition.start(self.deal)
        else:
            state = definition.start_arranged(self.deal, self.arrangement)
        if not hasattr(state, "seat"):
            raise TypeError(f"{definition.title}.start must return a state with a field `seat`.")
        return Node(None, None, state)

    def view(self, node: Node, seat: int | None, *, xray: bool = False) -> "View":
        """What a seat has seen at a node. With `xray`, everything."""
        view = self.definition.view_class(self, node, seat)
        if xray:
            view._xray = True
        return view

    def view_for_bot(self, node: Node, thoughts: Thoughts) -> "View":
        """The view of the seat that is due. Its `think` fills `thoughts`."""
        view = self.view(node, node.state.seat)
        view._thoughts = thoughts
        return view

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
            game, before = self.definition, None if node.parent is None else node.parent.state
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
        (rule, phrase), rules, seat = objection, self.rules, node.state.seat

        def reason(language: str) -> str:
            return rules.words.say(
                phrase,
                language,
                player="" if seat is None else spoken_name(self.players[seat], language),
                place=move.place,
                colour=move.colour,
                view=self.view(node, None),
                rule=Verbatim(rules[rule].say(language)),
            )

        return refusal(move, rule, self.legal(node), reason)
