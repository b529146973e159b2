"""Kommt rein!, rule by rule. Each test's name starts with the id of its rule."""

from collections import Counter

import pytest

import kokowidgets as kw
from kokowidgets.kommt_rein import Plan
from playing import offered, played, positions, rule_against

arrange = kw.KommtRein.arrange
CELLS = {column + row for column in "abcde" for row in "12345"}
CORNERS = {"a1", "e1", "a5", "e5"}
COLUMN_D, ROW_3 = {f"d{row}" for row in "12345"}, {f"{column}3" for column in "abcde"}
COLOURS = ["yellow", "green", "blue", "red"]
EMPTY = ["....."] * 5
SPINS = {1: 12, 2: 16, 3: 18, 4: 20}
WHEEL = """w1/y1  y2/w4  w3/y5  */w1  y4/w2  w5/*   y1/w3  w2/y4  y3/y1  */y2  w4/y3  y5/*
           w1/y2  y2/w5  w3/w5  */w2  y4/w1  w5/y4  y1/*   w2/y5  y3/w4  */y3  w4/*   y5/w3"""

each_count = pytest.mark.parametrize("players", [1, 2, 3, 4])


def dealt(players, spin="w4/y3", **options):
    """The chips come yellow, green, blue, red, yellow …"""
    return kw.KommtRein(players, deal={"chips": "YGBR" * 25, "spins": [spin] * 20}, **options)


def play_first_moves(game, count):
    """Who made each of the next moves, and for which call."""
    made = []
    for _ in range(count):
        made.append((game.current_seat, game.legal_moves[0].colour, game.state.call))
        game.play(game.legal_moves[0])
    return made


@each_count
def test_setup_and_chip_colours(players):
    game = kw.KommtRein(players, seed=players)
    assert game.state.plans == (Plan(EMPTY),) * players
    assert Counter(game.deal["chips"]) == dict.fromkeys("YGBR", 25)
    assert game.deal["chips"] != kw.KommtRein(players, seed=9).deal["chips"]
    assert (game.scores, game.current_seat, game.turns) == ((0,) * players, 0, 0)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_opening_chip_and_solo(players):
    game = dealt(players)
    for seat, colour in enumerate(COLOURS[:players]):
        assert game.current_seat == seat
        assert set(game.legal_moves) == {f"place {colour} {cell}" for cell in CELLS - CORNERS}
        refused = ["spin", *(f"place {colour} {cell}" for cell in CORNERS)]
        assert {rule_against(game, move) for move in refused} == {"opening-chip"}
        game.play(f"place {colour} c3")
    assert (game.current_seat, game.legal_moves, game.turns) == (0, ("spin",), 0)


def test_opening_chip_is_not_for_four():
    game = dealt(4)
    assert (game.legal_moves, game.state.hands) == (("spin",), ((),) * 4)
    assert rule_against(game, "place yellow c3") == "spin"


@each_count
def test_spin_goes_round_and_all_plans_fill_at_the_end(players):
    game, spinners = kw.KommtRein(players, seed=3), []
    for _ in positions(game):
        if game.legal_moves == ("spin",):
            assert game.turns == len(spinners)
            assert all("." in "".join(plan.rows) for plan in game.state.plans)
            spinners.append(game.current_seat)
    assert spinners == [spin % players for spin in range(SPINS[players])]
    assert all("." not in "".join(plan.rows) for plan in game.state.plans)
    assert (game.is_over, game.turns, game.legal_moves) == (True, SPINS[players], ())
    assert rule_against(game, "spin") == "end"


def test_draw_placing_order_and_open_hands():
    game = dealt(4)
    play_first_moves(game, 6)
    game.play("spin")  # seat 1 spins, and five chips are gone
    hands = (("green",), ("green", "blue"), ("red",), ("yellow",))
    assert [game.view(who).hands for who in (0, 3, None)] == [hands] * 3
    assert rule_against(game, "spin") == "placing-order"
    assert rule_against(game, "place red d5") == "draw"
    assert play_first_moves(game, 6) == [
        (1, "green", "w4"),
        (1, "blue", "y3"),
        (2, "red", "w4"),
        (3, "yellow", "w4"),
        (0, "green", "w4"),
        (2, None, None),
    ]


@pytest.mark.parametrize("number", "12345")
def test_plan_shape(number):
    column = "abcde"[int(number) - 1]
    white, yellow = (arrange(plans=[EMPTY], call=colour + number) for colour in "wy")
    assert offered(white, "place") == {cell for cell in CELLS if cell[0] == column}
    assert offered(yellow, "place") == {cell for cell in CELLS if cell[1] == number}


def test_first_call_second_call_and_the_rulebooks_spin():
    game = dealt(4, "w4/y3")
    game.play("spin")
    assert (game.state.call, offered(game, "place")) == ("w4", COLUMN_D)
    assert rule_against(game, "place yellow a3") == "first-call"
    game.play("place yellow d3")
    assert (game.state.call, offered(game, "place")) == ("y3", ROW_3 - {"d3"})
    assert rule_against(game, "place green d1") == "second-call"
    game.play("place green a3")
    for _ in range(3):
        assert (game.state.call, offered(game, "place")) == ("w4", COLUMN_D)
        game.play(game.legal_moves[0])
    assert game.state.plans[0].rows == (".....", ".....", "G..Y.", ".....", ".....")


def test_free_cell():
    game = arrange(plans=[["...G.", *EMPTY[1:]]], call="w4", chip="red")
    assert set(game.legal_moves) == {f"place red {cell}" for cell in COLUMN_D - {"d1"}}
    assert rule_against(game, "place red d1") == "free-cell"


def test_full_line():
    game = arrange(plans=[["...G."] * 5], call="w4", chip="R")
    assert offered(game, "place") == CELLS - COLUMN_D
    assert rule_against(game, "place red d1") == "free-cell"


def test_full_line_can_be_filled_by_the_first_call():
    game = arrange(plans=[[".....", ".....", "RRR.R", ".....", "....."]], spinner=["w4/y3"])
    game.play("spin")
    game.play(f"place {game.state.hands[0][0]} d3")
    assert offered(game, "place") == CELLS - ROW_3


@pytest.mark.parametrize(
    ("spin", "first", "second"),
    [("*/w4", CELLS, COLUMN_D), ("w4/*", COLUMN_D, CELLS), ("w1/w4", None, COLUMN_D)],
)
def test_joker(spin, first, second):
    game = dealt(4, spin)
    game.play("spin")
    assert offered(game, "place") == (first or {f"a{row}" for row in "12345"})
    move = game.legal_moves[0]
    game.play(move)
    assert offered(game, "place") == second - {move.place}


def test_choose_chip():
    plain, choosing = dealt(4), dealt(4, choose_chip=True)
    plain.play("spin")
    assert rule_against(plain, "place green d1") == "choose-chip"
    choosing.play("spin")
    assert {move.colour for move in choosing.legal_moves} == {"yellow", "green"}
    choosing.play("place green d1")
    assert set(choosing.legal_moves) == {f"place yellow {cell}" for cell in ROW_3}


def test_choose_chip_offers_each_move_once_for_two_equal_chips():
    deal = {"chips": "YYGGBBRR" * 12 + "YGBR", "spins": ["w4/y3"] * 20}
    game = kw.KommtRein(4, deal=deal, choose_chip=True)
    game.play("spin")
    assert len(game.legal_moves) == 5
    game.play("place yellow d1")
    assert game.state.hands[0] == ("yellow",)


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("..... ..... ..... ..... .....", 0),
        (".R... ..R.. ...R. ..... .....", 1),  # diagonals don't join
        ("..... ....R R.... ..... .....", 1),  # nor do the ends of rows
        ("..R.. ..... R...R ..... ..R..", 1),  # nor opposite edges
        (".RR.. ..... .RRR. ..... .....", 3),  # only the largest counts
        (".RR.. ..... .RR.. ..... .....", 2),
        (".R.R. .R.R. .RRR. ..... .GB..", 9),
        ("RRRRR RRRRR RRRRR RRRRR RRRRR", 25),
    ],
)
def test_groups(rows, score):
    assert Plan(rows.split()).score == score


@pytest.mark.parametrize(
    ("corners", "points"),
    [("YGBR", 10), ("YGBY", 6), ("YGGY", 3), ("YYYG", 3), ("YYYY", 0), ("YG..", 3), ("Y...", 0)],
)
def test_corners(corners, points):
    plan = Plan(["{}...{}".format(*corners[:2]), *EMPTY[:3], "{}...{}".format(*corners[2:])])
    assert plan.score == points + len(set(corners) - {"."})


def test_the_best_score_and_the_rulebooks_score():
    assert Plan(["YYYGG", "YYYGG", "BBBRR", "BBBRR", "BBBRR"]).score == 35
    game = kw.KommtRein.example("groups")
    game.play("place blue e5")
    plan = game.state.plans[0]
    assert [len(plan.largest_group(colour)) for colour in COLOURS] == [6, 2, 4, 3]
    assert (plan.corner_points, game.scores) == (6, (21,))


@pytest.mark.parametrize(
    ("chip", "scores", "winners"), [("R", (35, 35), ("A", "B")), ("G", (30, 35), ("B",))]
)
def test_win_and_ties(chip, scores, winners):
    top = ["YYYGG", "YYYGG", "BBBRR", "BBBRR"]
    plans = [[*top, "BBBR."], [*top, "BBBRR"]]
    game = arrange(plans=plans, call="*", chip=chip, players=["A", "B"])
    assert game.winners == ()
    game.play(f"place {chip} e5")
    assert (game.scores, game.winners) == (scores, winners)


def test_wheel():
    spins = Counter(
        spin for seed in range(600) for spin in kw.KommtRein(4, seed=seed).deal["spins"]
    )
    assert set(spins) == set(WHEEL.split())
    assert all(400 < count < 600 for count in spins.values())  # 500, give or take 22
    assert set(kw.KommtRein(seed=1, spinner=["w1/*", "y2/y3"]).deal["spins"]) == {"w1/*", "y2/y3"}


def test_spins_beyond_the_games_length_are_ignored():
    short = {"chips": "YGBR" * 25, "spins": ["w4/y3"] * 16}
    long = {**short, "spins": short["spins"] + ["*/*"] * 9}
    one, other = (played(kw.KommtRein(seed=1, deal=deal)) for deal in (short, long))
    assert (one.history, one.state) == (other.history, other.state)


@each_count
@pytest.mark.parametrize("choose_chip", [False, True])
def test_chips_are_conserved_and_stay_where_they_lie(players, choose_chip):
    game = kw.KommtRein(players, seed=5, choose_chip=choose_chip)
    before = "." * 25 * players
    for _ in positions(game):
        lying = "".join(row for plan in game.state.plans for row in plan.rows)
        out = lying.replace(".", "") + "".join(c[0].upper() for h in game.state.hands for c in h)
        assert Counter(out) == Counter(game.deal["chips"][: len(out)])
        assert all(old in (".", new) for old, new in zip(before, lying, strict=True))
        assert game.scores == tuple(Plan(plan.rows).score for plan in game.state.plans)
        before = lying


def test_score_if():
    for game in positions(kw.KommtRein(seed=2, choose_chip=True)):
        for move in game.legal_moves[:3]:
            trial, seat = game.copy(), game.current_seat
            trial.play(move)
            assert game.view(seat).score_if(str(move)) == trial.scores[seat]
