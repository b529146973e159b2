"""The experts' choices, and the reasons that hints give. benchmarks/bots.py measures strength."""

from itertools import product
from statistics import fmean

import pytest
from small_cases import DEEP, SHALLOW

import kokowidgets as kw
from kokowidgets.kommt_rein.bots.forecast import POINT, Stable
from kokowidgets.text.language import LANGUAGES
from playing import SETUPS, each_game, played, positions

kokonana, kommt_rein = kw.kokonana.bots, kw.kommt_rein.bots
EMPTY = "....."


def advice(game, moves=""):
    game.play(moves)
    hint = game.hint(game.view(game.current_seat))
    return hint.move, hint.phrase.removeprefix("hint.")


@pytest.mark.parametrize(("game_class", "players", "options"), SETUPS[:-1])
def test_a_hint_is_the_experts_move_with_a_whole_sentence(game_class, players, options):
    words, expert = game_class.rules.words, game_class.ladder()["expert"]
    for game in positions(game_class(players, seed=6, **options), most=150):
        for who in () if game.is_over else (game.current_seat, None):
            move, phrase, facts = game.hint(game.view(who))
            assert move in game.legal_moves
            assert who is None or move == expert(game.view(who))
            for language in LANGUAGES:
                assert words.find(phrase, language)
                said = words.say(phrase, language, place=move.place, colour=move.colour, **facts)
                assert "None" not in said


@each_game
def test_there_is_no_hint_after_the_end(game_class):
    game = played(game_class(seed=1))
    with pytest.raises(ValueError, match="game is over"):
        game.hint(game.view(0))


# Kokonana


def at_the_temple(**more):
    temple = {1: "wall", 2: "wall", 6: "pink"}
    given = {"runners": ["temple"] * 2, "keys": ["pink", "black"], "temple": temple, "seed": 1}
    return kw.Kokonana.arrange(**given | more)


def test_it_beats_a_perfect_memory():
    wins = 0
    for seed, seat in product(range(10), range(2)):
        game = kw.Kokonana([kokonana.expert, kokonana.memory(40)][:: -1 if seat else 1], seed=seed)
        game.run()
        wins += game.scores[seat]
    assert wins >= 15


def test_it_takes_a_known_pair():
    game = kw.Kokonana.arrange(tiles={"a1": "fish", "b1": "log", "c1": "duck", "d1": "fish"})
    assert advice(game, "flip a1, flip b1, flip c1, flip d1") == ("flip a1", "flip.pair")
    assert game.hint(game.view(0)).facts == {"motif": "fish", "twin": "d1"}
    assert advice(game, "flip a1") == ("flip d1", "flip.twin")


def test_it_turns_up_the_gap_in_its_way():
    game = kw.Kokonana.arrange(runners=["a1"], stones=["a1", "c3", "d3", "d4"])
    assert advice(game) == ("flip b2", "flip.way")


def test_it_jumps_where_the_way_goes_on():
    game = kw.Kokonana.arrange(runners=["village"], stones=["a1", "a5", "b5", "c5"])
    assert advice(game)[0] == "jump a5"


def test_it_stays_on_the_stone_that_its_rival_needs():
    game = kw.Kokonana.arrange(runners=["b1", "a1"], stones=["a1", "b1", "c1", "d5"])
    move, reason = advice(game)
    assert (move.kind, reason) == ("flip", "wait.rival-stone-ahead")


@pytest.mark.parametrize("talismans_per_turn", [1, 2])
def test_it_never_puts_off_a_win(talismans_per_turn):
    game = kw.Kokonana.arrange(
        runners=["g1", "f1"],
        stones=["e1", "f1", "g1", "h1"],
        keys=["pink", "black"],
        talismans=[2, 0],
        tiles={"e4": "fish", "e5": "log"},
        temple={6: "pink"},
        talismans_per_turn=talismans_per_turn,
    )
    game.play("peek 6, flip e4, flip e5, flip e4, flip e5")
    assert advice(game) == ("jump h1", "action.win")
    assert advice(game, "jump h1") == ("boost temple", "action.win")
    assert advice(game, "boost temple") == ("search 6", "lock-seen")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_stops_blocking_when_nothing_is_left_to_flip(players):
    runners = ["c1", "b1", "a1", "village"][:players]
    game = kw.Kokonana.arrange(
        players=[kokonana.expert] * players, runners=runners, stones=SHALLOW + DEEP, seed=1
    )
    game.run(200)
    assert game.is_over


def test_it_peeks_before_it_searches():
    assert advice(at_the_temple(talismans=[1, 0])) == ("peek 1", "peek")


def test_it_searches_where_a_rival_failed():
    assert advice(at_the_temple(current_seat=1), "search 2") == ("search 2", "search-after-rival")


def test_it_works_out_the_last_tile():
    game = at_the_temple(runners=["temple"], keys=["pink"], talismans=[0])
    moves = [f"search {number}" for number in (1, 2, 3, 4, 5, 7, 8)]
    assert advice(game, moves) == ("search 6", "lock-last")


def test_a_bystanders_hint_gives_no_peek_away():
    hints = []
    for lock in (6, 7):
        game = at_the_temple(talismans=[1, 0], temple={lock: "pink"})
        game.play("peek 6")
        hints.append(game.hint(game.view(None)))
        assert (advice(game)[0] == "search 6") == (lock == 6)
    assert hints[0] == hints[1]
    assert hints[0].phrase == "hint.search-unless-seen"


@pytest.mark.parametrize("seed", range(3))
def test_following_a_bystanders_hints_ends_the_game(seed):
    game = kw.Kokonana(seed=seed)
    while not game.is_over and game.step < 400:
        game.play(game.hint(game.view(None)).move)
    assert game.is_over


# Kommt rein!


def test_its_forecast_comes_true_and_beats_greedy():
    forecasts, scores, leads = [], [], []
    for seed in range(12):
        game = kw.KommtRein([kommt_rein.expert, kommt_rein.greedy], seed=seed)
        game.run()
        scores.append(game.scores[0])
        leads.append(game.scores[0] - game.scores[1])
        game.goto(30)
        view = game.view(0)
        forecasts.append(Stable.of(view.plans[0], view.drawn_chips).final_score() / POINT)
    assert fmean(scores) > 26.5
    assert fmean(leads) > 2
    assert fmean(forecasts) == pytest.approx(fmean(scores), abs=1.5)


def test_the_forecast_of_a_full_plan_is_its_score():
    for seed in range(5):
        for plan in played(kw.KommtRein(4, seed=seed)).state.plans:
            assert Stable.of(plan, "").final_score() == plan.score * POINT


@pytest.mark.parametrize(
    ("rows", "call", "expected"),
    [
        (["GGGG.", EMPTY, EMPTY, EMPTY, EMPTY], "y1", ("place red e1", "only")),
        (["G...B", EMPTY, EMPTY, EMPTY, "Y...."], "y5", ("place red e5", "corner")),
        ([EMPTY, EMPTY, "RR.RR", EMPTY, "R...."], "w3", ("place red c3", "grow")),
        ([".G.GR", "RGGGR", "RRRRR", "RRRRR", "RRRRR"], "y1", ("place red c1", "save-corner")),
    ],
)
def test_reasons_for_a_placing(rows, call, expected):
    assert advice(kw.KommtRein.arrange(plans=[rows], call=call, chip="red", seed=1)) == expected


def test_the_spinner_leaves_room_for_the_second_chip():
    # Red may go to c1 or c3. Only with red at c1 can the green chip join its groups at c3.
    rows = ["YR.BB", "YYRBB", "GG.GG", "GGRGG", "BBRRR"]
    used = "".join(rows).replace(".", "") + "RG"
    chips = used + "".join(letter * (25 - used.count(letter)) for letter in "YGBR")
    game = kw.KommtRein.arrange(plans=[rows], deal={"chips": chips, "spins": ["w3/*"] * 25})
    game.play("spin")
    assert kommt_rein.greedy(game.view(0)) == "place red c3"
    assert advice(game) == ("place red c1", "make-way")
    assert game.hint(game.view(0)).facts == {"other": "green"}
