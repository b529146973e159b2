"""Variants in experiments: what they measure, and rules that go wrong."""

import itertools
import pickle
import re
from statistics import mean

import pytest

import kokowidgets as kw
from kokowidgets.experiments.workers import batch

greedy, random_bot = kw.kommt_rein.bots.greedy, kw.kommt_rein.bots.random_bot
memory = kw.kokonana.bots.memory


def variant(game_class, **functions):
    for name, function in functions.items():
        function.__name__ = name
    return game_class.variant("Changed", *functions.values())


def corner_points(colours):
    """Full corners score a hundred more."""
    return 100 + {2: 3, 3: 6, 4: 10}.get(colours, 0)


def goes_again(found_pair):
    """A pair earns another turn."""
    return found_pair


Rich = kw.KommtRein.variant("Rich", corner_points)
Again = kw.Kokonana.variant("Again", goes_again)


@pytest.fixture(scope="module")
def river():
    variants = {"printed": kw.Kokonana, "again": Again, "same": kw.Kokonana}
    return kw.playtest(variants, [memory(6), memory(2)], games=12, seed=1, workers=1)


def test_variants_play_the_same_deals_and_bots_change_seats(river):
    by_variant = [[g for g in river.games if g.variant == name] for name in river.summary]
    assert len({tuple((g.seed, g.players) for g in games) for games in by_variant}) == 1
    assert len({game.seed for game in by_variant[0]}) == 12
    assert sum(game.players[0] == "memory(6) #1" for game in by_variant[0]) == 6
    assert type(by_variant[1][0].replay()) is Again


def test_the_figures_are_those_of_the_games(river):
    for name, summary in river.summary.items():
        games = [played.replay() for played in river.games if played.variant == name]
        pairs = [len({e.step for e in game.events if e.rule == "pair"}) for game in games]
        assert summary.mean_turns == pytest.approx(mean(game.turns for game in games))
        assert summary.mean_score == pytest.approx(mean(mean(game.scores) for game in games))
        assert summary.first_seat == pytest.approx(mean(g.winning_seats == (0,) for g in games))
        assert summary.fired["pair"] == pytest.approx(mean(pairs)) and min(pairs) > 0
        assert (summary.unfinished, summary.games) == (0, 12)
        low, high = summary.intervals["mean_turns"]
        assert low < summary.mean_turns < high
    turns = [summary.mean_turns for summary in river.summary.values()]
    assert river.differences["again"]["mean_turns"].mean == pytest.approx(turns[1] - turns[0])


def test_the_same_rules_make_no_difference(river):
    assert all(d.mean == 0 and d.could_be_luck for d in river.differences["same"].values())
    assert "same gave the same figures as printed" in river.verdict


def test_the_report_and_the_rows(river, monkeypatch):
    assert river._repr_html_().count("<img") == 2 and "(changed)" in repr(river)
    assert [row["fired_pair"] for row in river.rows] == [g.fired["pair"] for g in river.games]
    assert repr(pickle.loads(pickle.dumps(river))) == repr(river)
    monkeypatch.setattr("kokowidgets.text.language._chosen", "de")
    assert not re.search(r"\b(the|games?|and|luck)\b", repr(river))


def test_a_variant_reaches_the_workers(start_method):
    settings = {"games": 6, "seed": 1, "workers": 1}
    result = kw.playtest({"printed": kw.KommtRein, "rich": Rich}, [random_bot] * 2, **settings)
    change = result.differences["rich"]["mean_score"]
    assert (change.mean, change.could_be_luck) == (pytest.approx(100), False)
    assert "rich has 100.0 more points a player. That is unlikely to be luck." in result.verdict
    for played in kw.compare(Rich, {"a": greedy}, **settings).games:
        assert played.scores == played.replay().scores and played.scores[0] > 100


def test_a_first_seat_that_always_wins_is_named():
    first_wins = variant(kw.KommtRein, winners=lambda scores: [0])
    result = kw.playtest({"unfair": first_wins}, [random_bot] * 2, games=10, seed=1, workers=1)
    assert result.summary["unfair"].first_seat == 1
    assert "The first seat wins more than an even share in unfair." in result.verdict


def test_unfinished_games_are_counted():
    result = kw.playtest({"a": kw.Kokonana, "b": Again}, [memory(0)] * 2, 2, 1, max_moves=6)
    assert [summary.unfinished for summary in result.summary.values()] == [2, 2]
    assert "Unfinished after 6 moves" in result._repr_html_()


def raises(colours):
    return 1 // (3 - colours)


def forgets(colours):
    if colours < 3:
        return 0


def loops(colours):
    while colours == 3: pass  # fmt: skip  # noqa: E701
    return 0


def hangs_in_c(colours):
    return sum(itertools.repeat(0)) if colours == 3 else 0


def rule_fault(game_class, bot):
    variants = {"printed": game_class.__base__, "mine": game_class}
    with pytest.raises(RuntimeError, match="The rules of mine went wrong, not a bot") as caught:
        kw.playtest(variants, [bot] * 2, games=20, seed=1, time_limit=0.3, workers=1)
    return caught.value


@pytest.mark.parametrize(
    "bot",
    [random_bot, lambda view: max(view.legal_moves, key=view.score_if)],
    ids=["blind", "looks ahead"],
)
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (raises, "return 1 // (3 - colours)"),
        (forgets, "returned nothing"),
        (loops, "while colours == 3"),
        pytest.param(hangs_in_c, "itertools.repeat(0)", marks=pytest.mark.slow),
    ],
)
def test_a_broken_rule_is_never_blamed_on_a_bot(rule, words, bot, monkeypatch):
    monkeypatch.setattr(batch, "LOADING_TIME", 1.0)
    fault = rule_fault(variant(kw.KommtRein, corner_points=rule), bot)
    assert words in str(fault) and "score_if" not in str(fault)
    assert f"at step {fault.replay().step} of" in str(fault)


def test_a_rule_that_leaves_no_move(anywhere):
    def is_another_tile(place, turned):
        return turned is None

    fault = rule_fault(kw.Kokonana.variant("Changed", is_another_tile), memory(6))
    assert "No move is legal" in str(fault) and "is_another_tile" in str(fault)
    names = {}
    exec(str(fault)[str(fault).index("import kokowidgets") :], names)
    assert names["game"].state == fault.replay().state


def test_a_rule_that_never_lets_the_game_begin(monkeypatch):
    def endless():
        while True: pass  # fmt: skip  # noqa: E701

    monkeypatch.setattr("kokowidgets.experiments.launch.LOADING_TIME", 0.5)
    assert "while True" in str(rule_fault(variant(kw.Kokonana, key_colours=endless), memory(6)))


@pytest.mark.parametrize(
    ("bot", "kind"),
    [
        (lambda view: [view.score_if(view.legal_moves[0]) for _ in itertools.count()], "timeout"),
        (lambda view: view.score_if("nonsense"), "raised"),
        (lambda view: corner_points([]), "raised"),
    ],
)
def test_a_bot_under_house_rules_still_answers_for_itself(bot, kind):
    result = kw.compare(Rich, {"mine": bot}, games=2, seed=1, time_limit=0.2, workers=1)
    assert [fault.kind for fault in result.faults] == [kind] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"variants": [kw.Kokonana]}, "variants as a dict"),
        ({"variants": {"mine": goes_again}}, "variant 'mine' must be a game's class"),
        ({"bots": greedy}, "as a list"),
        ({"bots": []}, "one bot for each seat"),
        ({"bots": [memory(1)] * 5}, "one bot for each seat"),
        ({"games": 0}, "games must be"),
        ({"junoir": True}, "Did you mean 'junior'"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        kw.playtest(**{"variants": {"a": kw.Kokonana}, "bots": [memory(1)], **arguments})
