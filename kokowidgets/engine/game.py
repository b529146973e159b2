"""Game: playing, going back, and looking at what happened."""

import json
import warnings
from collections.abc import Mapping, Sequence
from random import Random
from threading import RLock
from typing import Any, Self

from kokowidgets.text.checks import known_names, whole_number
from kokowidgets.text.files import FilePath

from . import records
from .bots import checked_answer
from .chance import read_seed
from .definition import Definition
from .events import Event
from .examples import find_example
from .frozen import FrozenDict
from .history import History, Node
from .moves import IllegalMove, Move
from .notation import Notation, split_moves
from .pictures import still_picture
from .players import find_seat, read_players
from .program import to_python
from .rules import Rulebook
from .table import Table
from .view import View

MAX_BOT_MOVES = 10_000


class Game(Definition):
    """A game in progress. Subclass it to make a game of your own."""

    _board: Any

    def __init_subclass__(cls) -> None:
        cls.title = vars(cls).get("title") or cls.__name__
        records.register(cls)

    def __init__(
        self, players: Any = 2, *, seed: int | None = None, deal: Any = None, **options: Any
    ) -> None:
        if not isinstance(getattr(self, "rules", None), Rulebook):
            raise TypeError(f"{type(self).__name__} needs `rules`: a kw.Rulebook.")
        known_names(self.title, "option", options, [*self.defaults, "players", "seed", "deal"])
        self._players, self._bots = read_players(players, self.player_counts, self.title)
        self._has_bots = any(bot is not None for bot in self._bots)
        self._options = FrozenDict(self.check_options({**self.defaults, **options}))
        self._seed = read_seed(seed)
        dealt = self.make_deal(Random(self._seed)) if deal is None else self.check_deal(deal)
        self._deal = records.as_json(dealt, "The deal")
        self._arrangement: Any = None
        self._table = Table(self)
        self._history = History(Node(None, None, self._checked_start()))
        self._unwatch()

    # Who and what

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    @property
    def options(self) -> Mapping[str, Any]:
        return self._options

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def deal(self) -> Any:
        return json.loads(self._deal)

    @property
    def notation(self) -> Notation:
        return self._table.referee.notation

    # The position

    @property
    def state(self) -> Any:
        """The whole truth, face-down tiles included."""
        return self._history.now.state

    def view(self, who: str | int | None) -> Any:
        """What a player, by name or seat, has seen. None is a bystander."""
        seat = None if who is None else find_seat(who, self._players)
        return self.view_class(self._table, self._history.now, seat)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        node = self._history.now
        if node.legal is None:
            node.legal = self._table.referee.legal(node.state)
        return node.legal

    @property
    def current_seat(self) -> int | None:
        return self._history.now.state.seat

    @property
    def current_player(self) -> str | None:
        seat = self.current_seat
        return None if seat is None else self._players[seat]

    @property
    def is_over(self) -> bool:
        return self._history.now.state.seat is None

    @property
    def scores(self) -> tuple[Any, ...]:
        return self._view(None).scores

    @property
    def winning_seats(self) -> tuple[int, ...]:
        return self._view(None).winning_seats

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self._players[seat] for seat in self.winning_seats)

    # Playing

    def why_not(self, move: str) -> IllegalMove | None:
        """None if the move is legal, else the IllegalMove, not raised."""
        try:
            self._table.legal_move(self._history.now, move)
        except IllegalMove as error:
            return error.with_traceback(None)
        return None

    def play(self, *moves: Any) -> None:
        """Play for whichever person is due, all or nothing. Bots that are due play too."""
        with self._lock:
            history = self._history
            table, now = self._table, history.now
            move = moves[0] if len(moves) == 1 and not self._has_bots else None
            if type(move) is Move and move in (now.legal or table.legal(now)):
                # The short way, which searches and experiments take millions of times.
                history.advance(table.after(now, move))
                self._changed()
                return
            nodes, given = [now], split_moves(moves)
            self._let_bots_play(nodes, MAX_BOT_MOVES)
            for number, (where, text) in enumerate(given, 1):
                try:
                    nodes.append(table.after(nodes[-1], table.legal_move(nodes[-1], text)))
                except IllegalMove as error:
                    where = where or (f"Move {number} of {len(given)}" if len(given) > 1 else "")
                    raise (error.within(f"{where} (none played)") if where else error) from None
                self._let_bots_play(nodes, MAX_BOT_MOVES)
            self._attach(nodes[1:])

    def run(self, max_moves: int = MAX_BOT_MOVES) -> None:
        """Let bots play until a person is due or the game ends."""
        max_moves = whole_number("max_moves", max_moves, 0)
        with self._lock:
            nodes = [self._history.now]
            try:
                self._let_bots_play(nodes, max_moves)
            finally:  # after a bot's fault, the game shows the position that caused it
                self._attach(nodes[1:])

    def restart(self, players: Any = None, *, seed: int | None = None, **options: Any) -> None:
        """Deal again, in this same object, so that its boards follow. What isn't given stays."""
        players = self._seats() if players is None else players
        fresh = type(self)(players, seed=seed, **{**self._options, **options})
        with self._lock:
            watching = {name: vars(self)[name] for name in _WATCHING}
            vars(self).update(vars(fresh), **watching)
            self._changed()

    # History

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves of the current line, undone ones included."""
        return tuple([node.move for node in self._history.line[1:]])

    @property
    def step(self) -> int:
        return self._history.now.step

    @property
    def turns(self) -> int:
        return self.count_turns([node.state for node in self._history.now.path()])

    @property
    def branches(self) -> tuple[Move, ...]:
        """The moves already tried from this step."""
        return self._history.branches(self._history.now)

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened up to this step, as a bystander saw it."""
        return self._view(None).events

    def goto(self, step: int) -> None:
        with self._lock:
            line = self._history.line
            node = line[whole_number("step", step, 0, len(line) - 1)]
            if node is not self._history.now:
                self._history.now = node
                self._changed(rewound=node is not line[-1])

    def undo(self) -> None:
        with self._lock:
            self.goto(max(self.step - 1, 0))

    def redo(self) -> None:
        with self._lock:
            self.goto(min(self.step + 1, len(self._history.line) - 1))

    # Other forms of this game

    @classmethod
    def example(cls, rule: str) -> Self:
        """A game in which this rule is about to matter."""
        return find_example(cls, rule)[0]

    def copy(self) -> Self:
        """An independent game, with no boards attached."""
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _history=self._history.copy())
        twin._unwatch()
        return twin

    def save(self, path: FilePath) -> None:
        """Write the deal and every branch to a file that `kw.load` reads."""
        records.save(self, path)

    def to_python(self) -> str:
        """A program that rebuilds the current line in a variable `game`."""
        return to_python(self)

    def to_svg(self) -> str:
        """A picture of the position, as a bystander sees it."""
        return still_picture(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return records.from_record, (records.to_record(self), type(self), self._seats())

    def __repr__(self) -> str:
        if self.is_over:
            moment = f"won by {' and '.join(self.winners)}"
        else:
            moment = f"{self.current_player} to move"
        return f"<{self.title} for {', '.join(self._players)}: step {self.step}, {moment}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._own_board()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self) -> None:
        self._own_board()._ipython_display_()

    def _own_board(self) -> Any:
        from kokowidgets.widgets.board import Board  # only now is Jupyter needed

        # One board serves every display, so that running a cell again adds no work.
        if self._board is None or self._board.comm is None:
            self._board = Board(self)
        return self._board

    # For the engine and the widgets

    def _view(self, seat: int | None) -> View:
        return self.view_class(self._table, self._history.now, seat)

    def _seats(self) -> dict[str, Any]:
        return dict(zip(self._players, self._bots, strict=True))

    def _unwatch(self) -> None:
        self._lock = RLock()  # clicks may arrive on another thread than the cell's
        self._watchers: tuple[Any, ...] = ()
        self._revision = 0
        self._board = None
        self._rewound = False

    def _changed(self, rewound: bool = False) -> None:
        self._revision += 1
        self._rewound = rewound
        if watchers := self._watchers:
            for watcher in watchers:
                watcher._game_changed()
            for watcher in watchers:  # only now, since a learner's observer may fail
                watcher._announce_changes()

    def _attach(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self._history.advance(node)
        if nodes:
            self._changed()

    def _play_alone(self, move: Any) -> None:
        """One move, after which the bots wait: a board lets them move at its own pace."""
        with self._lock:
            now = self._history.now
            self._attach([self._table.after(now, self._table.legal_move(now, move))])

    def _let_bots_play(self, nodes: list[Node], max_moves: int) -> None:
        cap, revision = len(nodes) + max_moves, self._revision
        while (seat := (node := nodes[-1]).state.seat) is not None:
            if (bot := self._bots[seat]) is None:
                return
            if len(nodes) == cap:
                message = f"The bots stopped after {max_moves} moves. game.run() lets them go on."
                warnings.warn(message, stacklevel=3)
                return
            answer = bot(self._table.view(node, seat))
            if self._revision != revision:
                del nodes[1:]  # they follow a position that the game has left
                raise RuntimeError("A bot changed the game itself. It should only return a move.")
            nodes.append(self._table.after(node, checked_answer(self, node, answer)))

    def _checked_start(self) -> Any:
        state = self.start(self.deal)
        if not hasattr(state, "seat"):
            raise TypeError(f"{self.title}.start must return a state with a field `seat`.")
        return state

    def _arranged(self, arrangement: Any) -> Self:
        """Start this new game from an arranged position instead."""
        if arrangement is not None:
            self._history = History(Node(None, None, self.start_arranged(self.deal, arrangement)))
            self._arrangement = self._table.game._arrangement = arrangement
        return self

    def _replayed(self, deal: Any, seed: int, moves: Sequence[Move]) -> Self:
        """The same set-up and moves with another deal, and no bots."""
        game = type(self)(self._players, seed=seed, deal=deal, **self._options)
        game._arranged(self._arrangement)
        for move in moves:
            game.play(move)
        return game


_WATCHING = ("_lock", "_watchers", "_revision", "_board")
