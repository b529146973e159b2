import sys

import pytest
from playwright.sync_api import expect

from harness import free_port, running
from harness.boards import BOARD, click_moves
from kokowidgets.cli import lobby
from kokowidgets.text.language import LANGUAGES


def test_the_lobby_speaks_every_language():
    assert {f"about.{game}" for game in lobby.GAMES} <= set(lobby.WORDS.phrases)
    assert {tuple(phrase) for phrase in lobby.WORDS.phrases.values()} == {LANGUAGES}


@pytest.mark.slow
@pytest.mark.every_version
def test_a_child_chooses_language_game_and_opponent_and_plays(open_tab, tmp_path, needs_host):
    needs_host("voila")
    port = free_port()
    command = [sys.executable, "-m", "kokowidgets", "play", "--no-browser", "--port", port]
    with running([*command, "--Voila.ip=127.0.0.1"], port, tmp_path) as server:
        tab = open_tab(server.url)
        page, board = tab.page, tab.page.locator(BOARD)
        page.get_by_role("button", name="Deutsch").click()
        expect(page.get_by_role("heading")).to_have_text("Was spielen wir?")
        assert "import" not in page.inner_text("body")

        page.get_by_role("button", name="Kommt rein!").click()
        board.locator('[name="name-0"]').fill("Jörg")
        board.locator('[name="who-1"]').select_option("bot:expert")
        board.locator('[type="submit"]').click()
        expect(board.get_by_role("status")).to_contain_text("Jörg")
        expect(board).to_have_attribute("lang", "de")
        click_moves(board, 1)
        expect(board).to_have_attribute("data-step", "2")  # the bot has answered

        page.get_by_role("button", name="Alle Spiele").click()
        page.get_by_role("button", name="Kokonana").click()
        board.locator('[type="submit"]').click()
        assert click_moves(board, 2)[0].startswith("flip")

        # The first game has waited.
        page.get_by_role("button", name="Alle Spiele").click()
        page.get_by_role("button", name="Kommt rein!").click()
        expect(board.get_by_role("status")).to_contain_text("Jörg")
        expect(board).to_have_attribute("data-step", "2")
        assert tab.errors == []
