"""docs/rules.md and docs/records.md say what the games do."""

import re
from pathlib import Path

import pytest

import kokowidgets as kw
from kokowidgets.kommt_rein.rules import wheel
from kokowidgets.text.lines import tidy
from playing import each_game

DOCS = Path(__file__).parents[2] / "docs"
RULES, RECORDS = ((DOCS / name).read_text("utf-8") for name in ("rules.md", "records.md"))


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def section(page, heading):
    return re.split(r"\n#{2,3} ", page.partition(f"# {heading}\n")[2])[0]


@each_game
@pytest.mark.parametrize(("printed", "heading"), [(True, "Printed"), (False, "Assumed")])
def test_the_tables_hold_the_rules_own_texts(game_class, printed, heading):
    table = section(RULES.partition(f"## {game_class.title}\n")[2], f"{heading} rules")
    assert re.findall(r"^\| `.*", table, re.MULTILINE) == [
        f"| `{rule.id}` | {rule.text} | {f'`{rule.option}` ' if rule.option else ''}|"
        for rule in game_class.rules.values()
        if rule.printed == printed
    ]


def test_the_wheel_and_the_options_are_listed():
    assert tuple(blocks("text", RULES)[-1].split()) == tuple(wheel())
    assert all(f"| `{name}` |" in RULES for name in kw.Kokonana.defaults | kw.KommtRein.defaults)


def test_the_record_loads(tmp_path):
    (path := tmp_path / "game.json").write_text(blocks("json", RECORDS)[0])
    game = kw.load(path)
    assert (game.history, game.step) == (("place yellow c3", "spin"), 1)


def test_the_listed_words_are_understood():
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", section(RECORDS, "Move lists"), re.MULTILINE)
    assert len(rows) > 15
    for word, others in rows:
        for other in re.findall(r"`(\w+)`", others):
            assert word in (game.aliases.get(tidy(other)) for game in (kw.Kokonana, kw.KommtRein))
