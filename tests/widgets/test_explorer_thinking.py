"""A bot's thoughts in the explorer."""

import warnings

import pytest

import kokowidgets as kw
from harness.page import Page, text_of
from kokowidgets.engine.match import match_of


def lefty(view):
    print("step", view.step)
    view.think("Left is best.")
    view.think({move: -ord(move.place[0]) + ord("e") for move in view.legal_moves})
    return view.legal_moves[0]


def explored(bot=lefty, **traits):
    game = kw.KommtRein([bot, "Ben"], seed=1)
    page = Page(kw.Explorer(game, **traits))
    page.act("forward")
    return game, page


def heat(page):
    shapes = page.frame["shapes"]
    texts = {key: shape["text"] for key, shape in shapes.items() if key.startswith("heat text ")}
    return {shapes[key.removeprefix("heat text ")]["place"]: text for key, text in texts.items()}


@pytest.mark.parametrize("viewer", [0, "xray"])
def test_numbers_become_heat_and_the_chosen_move_is_marked(viewer):
    game, page = explored(viewer=viewer)
    assert (len(heat(page)), heat(page)["a2"], heat(page)["e3"]) == (21, "4", "0")
    assert page.marked() == {game.history[0].place}
    assert len(page.frame["marks"]) == 1  # on its own plan alone
    assert "Left is best." in page.text("panel")
    assert "step 0" in page.text("panel")
    page.act("back")
    assert heat(page) == {}


@pytest.mark.parametrize("traits", [{"viewer": "table"}, {"viewer": 0, "hide": ["knowledge"]}, {}])
def test_thoughts_are_the_knowledge_of_their_seat(traits):
    game = kw.KommtRein([lefty, "Ben"], seed=1)
    game.run()
    page = Page(kw.Explorer(game, **traits))
    page.act("rival", "expert")
    assert heat(page) == {}
    assert "Left is best" not in str(page.frame)
    assert not page.find(class_="koko-values")


def test_one_click_leads_to_the_bots_eyes():
    _, page = explored()
    page.act("viewer", page.find(data_action="viewer")[0][1]["data-value"])
    assert "Left is best" in page.text("panel")


def test_ones_own_bot_is_held_against_the_expert_in_the_same_position():
    game, page = explored(viewer=0)
    before = game.history
    page.act("rival", "expert")
    best = kw.kommt_rein.bots.expert(kw.KommtRein(2, seed=1).view(0))
    assert page.marked() == {best.place} != {before[0].place}
    assert text_of(page.find(class_="koko-values")[0]).count("chosen") == 2
    assert game.history == before
    page.act("rival", "expert")
    assert page.marked() == {before[0].place}


LADDERS = [(game, name) for game in (kw.Kokonana, kw.KommtRein) for name in game.ladder()]


@pytest.mark.parametrize(("game_class", "name"), LADDERS)
def test_the_ladders_bots_think_aloud_in_both_languages(game_class, name):
    game = game_class([game_class.ladder()[name]], seed=4)
    with warnings.catch_warnings(action="ignore"):  # of the moves that are left
        game.run(max_moves=3 if name.startswith("rollouts") else 150)
    for node in match_of(game).history.line[1:]:
        notes, values = node.thoughts.notes.splitlines(), node.thoughts.values
        assert notes
        assert all(game.rules.words.find(note, "de") for note in notes)
        numbers = [value for value in values.values() if not isinstance(value, str)]
        if numbers and "think.second-look" not in notes:
            assert values[node.move] == max(numbers)
    page = Page(kw.Explorer(game, step=1, viewer=0, language="de"))
    assert "think." not in page.text("panel")
