"""Without Python behind the page, a board is a picture of its position."""

import json

import pytest
from playwright.sync_api import expect

import kokowidgets as kw
from harness import write_notebook
from harness.boards import BOARD, click_moves
from kokowidgets.cli import commands as cli

pytestmark = pytest.mark.slow
CELLS = [
    "import kokowidgets as kw\ngame = kw.Kokonana(seed=7)\ngame.play('flip a1')\ngame",
    "kw.Explorer(kw.KommtRein(seed=1))",
]
PICTURE = '.jp-OutputArea img[src^="data:image/svg"]'


def source_of(picture):
    """The address of a picture that the browser has really drawn."""
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth && image.width") > 300
    return picture.get_attribute("src")


def picture_after(*moves):
    game = kw.Kokonana(seed=7)
    game.play(*moves)
    return game._repr_mimebundle_()[0]["text/html"]


def test_an_exported_page_shows_its_boards_offline(open_tab, tmp_path):
    write_notebook(tmp_path / "Übung 1.ipynb", CELLS)
    cli.main(["export", str(tmp_path / "Übung 1.ipynb")])
    tab = open_tab((tmp_path / "Übung 1.html").as_uri())
    expect(tab.page.locator('[data-kokowidgets="replay"]')).to_have_count(2)
    assert tab.errors == []
    tab = open_tab(tab.page.url, java_script_enabled=False)
    pictures = tab.page.locator(PICTURE)
    assert source_of(pictures.first) in picture_after("flip a1")
    assert source_of(pictures.first) not in picture_after()
    assert source_of(pictures.nth(1)) != source_of(pictures.first)
    assert tab.errors == []


@pytest.mark.parametrize("trusted", [True, False], ids=["trusted", "untrusted"])
def test_a_saved_notebook_shows_pictures_until_it_is_run_again(open_notebook, trusted):
    played = open_notebook(*CELLS)
    first = played.cell(0).locator(PICTURE).get_attribute("src")
    (clicked,) = click_moves(played.page.locator(BOARD), 1)
    expect(played.cell(0).locator(PICTURE)).not_to_have_attribute("src", first)
    expect(played.cell(0).locator(PICTURE)).to_be_hidden()
    saved = json.loads(played.save().read_text(encoding="utf-8"))
    played.shut_down_kernel()
    if not trusted:
        saved["metadata"]["title"] = "Any change breaks the signature."
    copy = played.path.with_name(f"copy-{played.name}")
    copy.write_text(json.dumps(saved), encoding="utf-8")
    cells = json.loads(played.server.request(f"/api/contents/{copy.name}"))["content"]["cells"]
    assert cells[0]["metadata"]["trusted"] == trusted

    reopened = open_notebook(name=copy.name, run=False)
    if trusted:
        complaint = reopened.cell(0).get_by_text("model not found")
        complaint.wait_for(state="attached")
        expect(complaint).to_be_hidden()
    assert source_of(reopened.cell(0).locator(PICTURE)) in picture_after("flip a1", clicked)
    reopened.run_all()
    reopened.show_cell(0)
    click_moves(reopened.page.locator(BOARD), 1)
