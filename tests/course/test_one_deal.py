"""The guide's recipe for a whole class on one deal."""

import re
from pathlib import Path

import kokowidgets as kw

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
FOR_PUPILS, FOR_THE_PROJECTOR = re.findall(
    r"(?s)```python\n(.*?)```", GUIDE.partition("## The whole class on one deal")[2]
)[:2]


def run(cell):
    names = {"kw": kw}
    exec(cell, names)
    return names


def test_all_pupils_have_the_same_luck_whatever_they_play(tmp_path, monkeypatch):
    luck, plans = [], []
    for choice in (0, -1):
        (desk := tmp_path / str(choice)).mkdir()
        monkeypatch.chdir(desk)
        game, seen = run(FOR_PUPILS)["game"], []
        while not game.is_over:
            game.play(game.legal_moves[choice])
            seen.append((game.history[-1].colour, game.view(0).call))
        luck.append(seen)
        plans.append(game.state.plans[0])
        assert run(FOR_PUPILS)["game"].history == game.history  # no second try
    assert luck[0] == luck[1]
    assert plans[0] != plans[1]


def test_the_bots_score_what_the_guide_says(capsys):
    run(FOR_THE_PROJECTOR)
    scores = re.findall(r"\d+", capsys.readouterr().out)
    assert "they score {}, {} and {}.".format(*scores) in GUIDE
