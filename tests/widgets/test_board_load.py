"""Many moves, many boards and two threads."""

import threading
from contextlib import suppress

import kokowidgets as kw
from harness.page import Page, play_randomly
from kokowidgets.engine.match import match_of


def miss(game, turns):
    for _ in range(turns):
        game.play("flip a1")
        game.play("flip b1")


def test_a_loop_sends_few_messages_and_the_last_one_is_right():
    game = kw.Kokonana(seed=7)
    page = Page(kw.Board(game))
    miss(game, 5_000)
    assert page.frame["step"] == 10_000
    assert len(page.received) < 500


def test_boards_that_are_gone_do_not_watch_the_game():
    game = kw.Kokonana(seed=7)
    for _ in range(30):
        Page(kw.Board(game)).send(type="goodbye")
        kw.Board(game).close()
    assert match_of(game).subscribers == ()
    never_shown = [kw.Board(game) for _ in range(30)]
    assert len(match_of(game).subscribers) == 3
    game.play("flip a1")
    assert never_shown[0].step == Page(never_shown[0]).frame["step"] == 1


def test_a_board_that_is_shown_again_wakes_up():
    game = kw.Kokonana(seed=7)
    page = Page(kw.Board(game))
    page.send(type="goodbye")
    game.play("flip a1")
    page.send(type="hello", frame=page.frame["id"])
    assert page.frame["step"] == 1
    game.play("flip a2")
    assert page.frame["step"] == 2


def test_clicks_during_a_cell_are_legal_and_whole():
    game = kw.Kokonana(4, seed=7)
    board, done = kw.Board(game), threading.Event()
    clicked = []

    def click():
        while not done.is_set():
            with suppress(IndexError):
                move, step = game.legal_moves[-1], game.step
                board._receive(board, {"type": "move", "move": move, "revision": board._revision})
                clicked.append(game.step > step)

    clicker = threading.Thread(target=click)
    clicker.start()
    try:
        while sum(clicked) < 30 and not game.is_over:
            with suppress(kw.IllegalMove, IndexError):
                play_randomly(game, 3, seed=game.step)
                done.wait(0.001)
    finally:
        done.set()
        clicker.join()
    replay = kw.Kokonana(4, seed=7)
    replay.play(*game.history)
    assert replay.state == game.state


def test_a_frame_does_not_read_the_whole_past():
    game = kw.Kokonana(seed=7)
    miss(game, 500)
    assert Page(kw.Board(game)).frame["shapes"]
    assert sum(node.events is not None for node in match_of(game).history.line) < 300
