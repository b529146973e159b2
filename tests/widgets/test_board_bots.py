import sys

import pytest

import kokowidgets as kw
from harness.page import Page

RANDOM = kw.kommt_rein.bots.random_bot


def let_bots_move(page):
    while "pace" in page.frame:
        page.send(type="tick")


def test_bots_move_one_tick_at_a_time_as_they_would_in_a_script():
    game, scripted = (kw.KommtRein(["Ada", RANDOM, RANDOM], seed=1) for _ in range(2))
    page = Page(kw.Board(game, pace=0.25))
    page.play(game.legal_moves[0])
    assert (game.step, page.frame["pace"], page.offered) == (1, 0.25, [])
    let_bots_move(page)
    scripted.play(game.history[0])
    assert game.history == scripted.history


def test_two_boards_do_not_move_a_bot_twice():
    game = kw.KommtRein([RANDOM, RANDOM], seed=1)
    pages = [Page(kw.Board(game)) for _ in range(2)]
    revision = pages[0].frame["revision"]
    for page in pages:
        page.send(type="tick", revision=revision)
    assert game.step == 1


def test_bots_wait_while_the_game_is_rewound_and_go_on_after_a_move():
    game = kw.KommtRein(["Ada", RANDOM], seed=1)
    game.play(game.legal_moves[0])
    page = Page(kw.Board(game))
    game.goto(1)
    page.send(type="tick")
    assert (game.step, "pace" in page.frame) == (1, False)
    game.goto(0)
    page.play(game.history[0])
    let_bots_move(page)
    assert game.step == 2


def test_nobody_can_click_for_a_bot():
    game = kw.KommtRein([RANDOM, "Ada"], seed=1)
    page = Page(kw.Board(game))
    page.send(type="move", move=game.legal_moves[0])
    assert game.step == 0
    assert "it is Scatterbrain's turn" in page.text("header")


def raises(view):
    return 1 / 0


def forgets(view):
    print("thinking")


def cheats(view):
    return "spin"


def spins(view):
    while True:
        pass


def shouts(view):
    while True:
        print("x" * 100)


def leaves(view):
    sys.exit()


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (raises, ["ZeroDivisionError", "return 1 / 0"]),
        (forgets, ["returned None", "thinking"]),
        (cheats, ["chose 'spin'", "opening chip"]),
        (spins, ["no answer within 0.3 seconds"]),
        (shouts, ["printed without end"]),
        (leaves, ["tried to end the program", "sys.exit()"]),
    ],
)
def test_a_bots_fault_appears_in_the_widget(bot, told):
    game = kw.KommtRein([bot, "Ada"], seed=1)
    page = Page(kw.Board(game, time_limit=0.3))
    page.send(type="tick")
    for words in (bot.__name__, *told):
        assert words in page.text("trouble")
    assert (game.step, "pace" in page.frame) == (0, False)
    page.act("retry")
    assert "pace" in page.frame


def test_a_board_says_which_printed_lines_it_leaves_out():
    def chatty(view):
        print(*range(9), "x" * 200, sep="\n")
        return view.legal_moves[0]

    page = Page(kw.Board(kw.Kokonana([chatty, "Ada"], seed=1)))
    page.send(type="tick")
    assert "The last 4 of 10 printed lines" in page.text("trouble")
    assert "6\n7\n8\n" + "x" * 159 + "…" in page.text("trouble")
