"""The page of `kokowidgets play`: choose a game, and its board asks who plays."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import VBox
from traitlets import Dict, Enum, Unicode, link, observe

from kokowidgets.engine.game import Game
from kokowidgets.engine.match import match_of
from kokowidgets.engine.pictures import still_html
from kokowidgets.kokonana import Kokonana
from kokowidgets.kommt_rein import KommtRein
from kokowidgets.text.language import LANGUAGES
from kokowidgets.text.words import Words
from kokowidgets.widgets.board import Board
from kokowidgets.widgets.sight import WORDS as BOARD_WORDS

HERE = Path(__file__).parent
WORDS = Words(HERE)
GAMES: dict[str, type[Game]] = {"kokonana": Kokonana, "kommt-rein": KommtRein}


class Menu(AnyWidget):
    _esm = (HERE / "menu.js").read_text("utf-8")
    _css = (HERE / "menu.css").read_text("utf-8")

    language = Enum(LANGUAGES).tag(sync=True)
    chosen = Unicode().tag(sync=True)
    pictures = Dict().tag(sync=True)
    words = Dict().tag(sync=True)

    @observe("language")
    def _translate(self, _: Any) -> None:
        self.pictures = {name: _picture(game, self.language) for name, game in GAMES.items()}
        self.words = {
            **{key: WORDS.say(key, self.language) for key in WORDS.phrases},
            "titles": {name: game.title for name, game in GAMES.items()},
            "languages": {each: BOARD_WORDS.say("language", each) for each in LANGUAGES},
        }


def lobby(language: str) -> VBox:
    menu = Menu(language=language)
    page = VBox([menu])
    boards: dict[str, Board] = {}  # kept, so that a look at the menu ends no game

    def show(_: Any) -> None:
        if menu.chosen in GAMES and menu.chosen not in boards:
            board = boards[menu.chosen] = Board(GAMES[menu.chosen](), language=menu.language)
            board._on_new(None)
            link((menu, "language"), (board, "language"))
        page.children = [menu, boards[menu.chosen]] if menu.chosen in boards else [menu]

    menu.observe(show, "chosen")
    return page


def _picture(game_class: type[Game], language: str) -> str:
    """A game in full swing."""
    bot = list(game_class.ladder().values())[-2]  # good, and quicker than the expert
    game = game_class({"Ada": bot, "Ben": bot}, seed=3)
    game.run()
    game.goto(game.step * 2 // 3)
    return still_html(game, match_of(game).history.now, language)
