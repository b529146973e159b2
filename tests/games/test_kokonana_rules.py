"""Kokonana, rule by rule. Each test's name starts with the id of its rule."""

from collections import Counter

import pytest

import kokowidgets as kw
from playing import offered, positions, rule_against

arrange = kw.Kokonana.arrange
SHALLOW = [column + lane for column in "abcd" for lane in "12345"]
DEEP = [column + lane for column in "efgh" for lane in "12345"]
MOTIFS = "turtle fish stones log lily frog crocodile barrel duck coconut".split()  # noqa: SIM905
KEYS = ["purple", "black", "orange", "white", "pink"]
# In both waters, neighbours in the order a1, a2 … make a pair: a1 a2, a3 a4, a5 b1 …
PAIRED = [motif for motif in MOTIFS for _ in range(2)]
DEAL = {"shallow": PAIRED, "deep": PAIRED, "temple": [*KEYS, "wall", "wall", "wall"]}
PAIR, MISS = "flip a1, flip a2", "flip a1, flip a3"
DEEP_PAIR = "flip e1, flip e2"


def position(*runners, **more):
    return arrange(runners=runners, deal=DEAL, **more)


def by_the_sandbank(**more):
    return position("d5", "village", stones=["d4", "d5"], **more)


def by_the_temple(**more):
    return position("h5", "village", stones=["h4", "h5"], keys=["black", None], **more)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_setup(players):
    game = kw.Kokonana(players, seed=players)
    state, view = game.state, game.view(0)
    assert list(state.tiles) == SHALLOW + DEEP
    assert list(state.tiles.values()) == game.deal["shallow"] + game.deal["deep"]
    assert Counter(game.deal["shallow"]) == Counter(game.deal["deep"]) == Counter(PAIRED)
    assert list(state.temple) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert Counter(state.temple.values()) == Counter(DEAL["temple"])
    assert state.runners == ("village",) * players
    assert (state.keys, state.talismans) == ((None,) * players, (0,) * players)
    assert (view.supply, view.seen, view.stones) == (13, {}, set())
    assert {*view.tiles.values(), *view.temple.values()} == {None}
    assert game.legal_moves == tuple(f"flip {place}" for place in SHALLOW)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_turn_first_seat_and_solo(players):
    game = kw.Kokonana(players, deal=DEAL)
    for turn in range(9):
        assert (game.current_seat, game.turns) == (turn % players, turn)
        game.play("flip a1")
        assert (game.current_seat, game.turns) == (turn % players, turn + 1)
        game.play("flip a3")


@pytest.mark.parametrize("first", ["jump a1", "flip c1"])
def test_turn_has_one_jump_before_the_flips(first):
    game = position("village", "village", stones=["a1", "a2"])
    game.play(first)
    assert rule_against(game, "jump a2") == "turn"
    assert offered(game, "flip")


def test_jump_is_one_step_forward_diagonal_or_sideways():
    game = position("b3", stones=SHALLOW)
    assert offered(game, "jump") == {"b2", "b4", "c2", "c3", "c4"}
    assert {rule_against(game, f"jump {p}") for p in ["b1", "b3", "c5", "d3", "temple"]} == {"jump"}
    assert offered(position("b1", stones=SHALLOW), "jump") == {"b2", "c1", "c2"}


def test_no_backward():
    assert rule_against(position("b3", stones=SHALLOW), "jump a3") == "no-backward"
    assert rule_against(position("a3", stones=SHALLOW), "jump village") == "no-backward"
    assert rule_against(position("sandbank", stones=SHALLOW), "jump d3") == "no-backward"
    assert rule_against(position("e3", stones=DEEP), "jump sandbank") == "no-backward"


def test_face_down():
    game = position("village", stones=["a1", "a2"])
    assert offered(game, "jump") == {"a1", "a2"}
    assert rule_against(game, "jump a3") == "face-down"


@pytest.mark.parametrize(
    ("others", "room"),
    [
        (["a1"], False),
        (["a1", "a2"], True),
        (["a1", "a1"], False),
        (["a1", "a2", "a2"], True),
        (["a1", "a1", "a2"], False),
    ],
)
@pytest.mark.parametrize("kind", ["jump", "boost"])
def test_stone_capacity(others, room, kind):
    game = position("village", *others, stones=["a1", "a2"], talismans=[1] * (len(others) + 1))
    assert ("a1" in offered(game, kind)) == room
    assert room or rule_against(game, f"{kind} a1") == "stone-capacity"


@pytest.mark.parametrize("kind", ["jump", "boost"])
def test_refusals_come_in_order(kind):
    game = position("b1", "d5", stones=["a5", "b1", "d4", "d5"], talismans=[1, 0])
    assert rule_against(game, f"{kind} a3") == "no-backward"  # also face down and out of reach
    assert rule_against(game, f"{kind} d1") == "face-down"  # also out of reach
    assert rule_against(game, f"{kind} d5") == "jump"  # also full
    game.play("flip c1")
    moment = "turn" if kind == "jump" else "talisman-timing"
    assert {rule_against(game, f"{kind} {place}") for place in ["a3", "d1", "d5"]} == {moment}


def test_flip_shows_a_tile_to_all_and_needs_one_that_is_face_down():
    game = position("village", "village", stones=["a1", "a2"])
    assert rule_against(game, "flip a1") == "flip"
    game.play("flip a3")
    assert [game.view(who).tiles["a3"] for who in (0, 1, None)] == ["fish"] * 3
    assert rule_against(game, "flip a3") == "flip"
    assert set(game.legal_moves) == {f"flip {place}" for place in SHALLOW[3:]}


@pytest.mark.parametrize(
    ("runner", "stones", "zone", "other"),
    [
        ("village", [], SHALLOW, "e1"),
        ("a1", SHALLOW[:18], SHALLOW[18:], "e1"),
        ("village", SHALLOW, DEEP, None),
        ("d5", SHALLOW, DEEP, None),
        ("sandbank", [], DEEP, "a1"),
        ("e1", DEEP[:2], DEEP[2:], "a1"),
        ("e1", DEEP, [], "a1"),
    ],
)
def test_flip_zone(runner, stones, zone, other):
    game = position(runner, stones=stones)
    assert offered(game, "flip") == set(zone)
    assert other is None or rule_against(game, f"flip {other}") == "flip-zone"


def test_mismatch():
    game = kw.Kokonana(deal=DEAL)
    game.play(MISS)
    view = game.view(None)
    assert (game.current_seat, view.tiles["a1"], view.tiles["a3"]) == (1, None, None)
    assert list(game.state.tiles.values()) == PAIRED * 2
    assert any(e.rule == "mismatch" and "KOKONANA!" in e.text for e in game.events)
    game.play("flip b1, flip a1")
    assert list(game.view(0).seen.items()) == [("a3", "fish"), ("b1", "stones"), ("a1", "turtle")]


def test_pair_stays_open_for_everybody():
    game = kw.Kokonana(deal=DEAL)
    game.play(PAIR, "talisman")
    assert game.state.stones == {"a1", "a2"}
    assert game.view(1).tiles["a2"] == "turtle"
    assert (game.current_seat, offered(game, "jump")) == (1, {"a1", "a2"})


def test_reward_is_a_jump_to_any_stone_or_a_talisman():
    game = position("village", "village", stones=["a3", "a4"])
    assert rule_against(game, "talisman") == "reward"
    game.play("jump a3", PAIR)
    assert game.legal_moves == ("jump a2", "jump a4", "talisman")
    assert rule_against(game, "flip c1") == "reward"
    game.play("jump a4")
    assert (game.current_seat, game.state.runners[0], game.state.talismans) == (1, "a4", (0, 0))
    game.undo()
    game.play("talisman")
    assert (game.current_seat, game.state.runners[0], game.state.talismans) == (1, "a3", (1, 0))
    assert game.view(0).supply == 12


def test_key_is_picked_at_once_from_those_left():
    game = position("d5", "sandbank", stones=["d4", "d5"], keys=[None, "black"], talismans=[1, 0])
    assert rule_against(game, "key pink") == "key"
    game.play("jump sandbank")
    assert set(game.legal_moves) == {f"key {key}" for key in KEYS if key != "black"}
    assert {rule_against(game, m) for m in ["key black", "flip e1", "jump e1", "pass"]} == {"key"}
    assert rule_against(game, "peek 1") == "talisman-timing"
    game.play("key pink")
    assert (game.current_seat, game.state.keys) == (0, ("pink", "black"))
    assert (offered(game, "flip"), offered(game, "jump")) == (set(DEEP), set())
    assert rule_against(game, "key white") == "key"


def test_key_after_a_reward_jump_ends_the_turn():
    game = by_the_sandbank()
    game.play(PAIR, "jump sandbank")
    assert game.current_seat == 0
    game.play("key black")
    assert game.current_seat == 1


def test_talisman_is_needed_and_returns_to_the_supply():
    assert rule_against(by_the_temple(), "boost temple") == "talisman"
    assert rule_against(by_the_temple(), "peek 1") == "talisman"
    for move in ("boost h4", "peek 1"):
        game = by_the_temple(talismans=[2, 1])
        game.play(move)
        assert (game.state.talismans, game.view(0).supply, game.current_seat) == ((1, 1), 11, 0)


@pytest.mark.parametrize(
    "moves",
    [
        f"boost a3, jump a4, {PAIR}, jump a3",
        f"jump a3, boost a4, {PAIR}, jump a3",
        f"jump a3, {PAIR}, boost a4, jump a3",
    ],
)
def test_boost_uses_up_neither_the_jump_nor_the_reward(moves):
    game = position("village", "village", stones=["a3", "a4"], talismans=[1, 0])
    game.play(moves)
    assert (game.current_seat, game.turns, game.state.runners[0]) == (1, 1, "a3")


def test_peek_needs_a_key_is_private_and_never_wins():
    assert rule_against(by_the_sandbank(talismans=[1, 0]), "peek 1") == "peek"
    game = by_the_temple(talismans=[1, 0])
    game.play("peek 2")
    assert [game.view(who).temple[2] for who in (0, 1, None)] == ["black", None, None]
    assert (game.is_over, game.current_seat) == (False, 0)
    assert "temple" in offered(game, "jump")


@pytest.mark.parametrize(("number", "picture"), [(1, "purple"), (8, "wall")])
def test_search_that_fails_ends_the_turn(number, picture):
    game = position("temple", "village", keys=["black", None], stones=["h4", "h5"])
    assert game.legal_moves == tuple(f"search {n}" for n in range(1, 9))
    assert {rule_against(game, move) for move in ("flip e1", "jump h5")} == {"search"}
    game.play(f"search {number}")
    assert [game.view(who).temple[number] for who in (0, 1, None)] == [picture, None, None]
    assert game.current_seat == 1
    assert rule_against(game, "search 1") == "search"


def test_open_search_shows_which_tile_and_no_more():
    game = by_the_temple()
    game.play("jump temple, search 4")
    told = {who: " ".join(e.text for e in game.view(who).events if e.step) for who in (0, 1, None)}
    assert "tile 4" in told[1]
    assert ["white" in text for text in told.values()] == [True, False, False]
    assert game.events == game.view(None).events


@pytest.mark.parametrize("moves", ["jump temple", "boost temple", "jump h4, boost temple"])
def test_arrival_before_flipping_searches_at_once(moves):
    game = by_the_temple(talismans=[1, 0])
    game.play(moves)
    assert (game.current_seat, len(offered(game, "search")), offered(game, "flip")) == (0, 8, set())


def test_arrival_by_a_reward_jump_waits():
    game = by_the_temple()
    game.play(DEEP_PAIR, "jump temple")
    assert game.current_seat == 1
    game.play(MISS)
    assert (game.current_seat, {move.kind for move in game.legal_moves}) == (0, {"search"})


def test_win():
    game = position("village", "temple", keys=[None, "black"], current_seat=1, players=["A", "B"])
    assert (game.scores, game.winners, game.winning_seats) == ((0, 0), (), ())
    game.play("search 2")
    assert (game.scores, game.winners, game.winning_seats) == ((0, 1), ("B",), (1,))
    assert (game.is_over, game.legal_moves, game.current_player) == (True, (), None)
    assert game.view(0).temple[2] == game.view(None).temple[2] == "black"
    assert rule_against(game, "flip a1") == "win"


def test_junior():
    game = arrange(runners=["h5"], stones=["h4", "h5"], talismans=[1], junior=True)
    assert sorted(game.state.temple.values()) == sorted(KEYS)
    assert (rule_against(game, "peek 1"), offered(game, "boost")) == ("junior", {"h4", "temple"})
    game.play("jump temple")
    assert offered(game, "search") == {1, 2, 3, 4, 5}
    assert rule_against(game, "search 6") == "junior"


def test_river_shape():
    shallow = [column + lane for column in "abcde" for lane in "1234"]
    deep = [column + lane for column in "fghij" for lane in "1234"]
    assert list(kw.Kokonana(columns=5).state.tiles) == shallow + deep
    assert offered(kw.Kokonana(columns=5), "flip") == set(shallow)
    jumps = {"d4": {"d3", "e3", "e4"}, "e4": {"e3", "sandbank"}, "j1": {"j2", "temple"}}
    for runner, places in {**jumps, "sandbank": {"f1", "f2", "f3", "f4"}}.items():
        assert offered(position(runner, stones=shallow + deep, columns=5), "jump") == places
    assert rule_against(kw.Kokonana(columns=5), "flip a5") is None


def test_motifs_on_four_tiles():
    game = kw.Kokonana(seed=1, tiles_per_motif=4)
    assert Counter(game.deal["shallow"]) == Counter(game.deal["deep"]) == Counter(MOTIFS[:5] * 4)
    fish = [place for place in SHALLOW if game.state.tiles[place] == "fish"]
    game.play(f"flip {fish[0]}, flip {fish[3]}")
    assert game.state.stones == {fish[0], fish[3]}


def test_banks_touch_every_lane_and_hold_everybody():
    river = SHALLOW + DEEP
    assert offered(position("village", stones=river), "jump") == set(SHALLOW[:5])
    assert offered(position("sandbank", stones=river), "jump") == set(DEEP[:5])
    for column, bank in (("d", "sandbank"), ("h", "temple")):
        for lane in "12345":
            assert bank in offered(position(column + lane, bank, stones=river), "jump")
        assert bank in offered(position(f"{column}1", bank, bank, bank, stones=river), "jump")


@pytest.mark.parametrize("most", [1, 2, 3])
def test_talisman_timing_limits_each_turn(most):
    game = by_the_temple(talismans=[9, 0], talismans_per_turn=most)
    for _ in range(2):
        game.play(["peek 1"] * most)
        assert {rule_against(game, m) for m in ("peek 1", "boost h4")} == {"talisman-timing"}
        game.play("flip e1, flip e3", MISS)


def test_talisman_timing_allows_every_moment_but_two():
    game = by_the_temple(talismans=[1, 0])
    for move, allowed in [("jump h4", True), ("flip e1", False), ("flip e2", True)]:
        game.play(move)
        assert bool(offered(game, "peek")) == bool(offered(game, "boost")) == allowed
    assert offered(position("temple", talismans=[1]), "peek")


@pytest.mark.parametrize(
    ("before", "after"),
    [("", {"jump", "flip"}), ("jump d4", {"flip"}), (PAIR, {"jump", "talisman"})],
)
def test_talisman_timing_boost_onto_the_sandbank(before, after):
    game = position("d5", "village", stones=["d4", "d5", "e1", "e2"], talismans=[1, 0])
    game.play(before, "boost sandbank")
    assert {move.kind for move in game.legal_moves} == {"key"}
    game.play("key pink")
    assert (game.current_seat, {move.kind for move in game.legal_moves}) == (0, after)


def test_talisman_timing_boost_onto_the_temple_bank_after_flipping():
    game = by_the_temple(talismans=[1, 12])
    game.play(DEEP_PAIR, "boost temple")
    assert game.legal_moves == ("talisman",)
    assert rule_against(game, "search 2") == "talisman-timing"


def test_pass_with_nothing_to_flip():
    game = position("e1", "village", stones=DEEP)
    assert {move.kind for move in game.legal_moves} == {"jump", "pass"}
    game.play("jump f1")
    assert (game.current_seat, game.legal_moves) == (0, ("pass",))
    game.play("pass")
    assert (game.current_seat, rule_against(game, "pass")) == (1, "pass")
    assert "pass" in position("village", stones=SHALLOW + DEEP).legal_moves
    assert rule_against(position("temple", stones=DEEP), "pass") == "pass"


@pytest.mark.parametrize(("held", "legal"), [(12, "talisman"), (13, "pass")])
def test_pass_in_place_of_a_talisman(held, legal):
    game = position("sandbank", "village", stones=DEEP[2:], talismans=[0, held])
    game.play("flip e1")
    assert rule_against(game, "pass") == "pass"
    game.play("flip e2")
    assert [move for move in game.legal_moves if move.kind != "jump"] == [legal]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_pieces_are_conserved(players):
    for seed in range(4):
        game = kw.Kokonana(players, seed=seed, tiles_per_motif=2 + seed % 2 * 2)
        before = game.state
        for _ in positions(game):
            state, view = game.state, game.view(None)
            assert (state.tiles, state.temple) == (before.tiles, before.temple)
            assert sum(state.talismans) + view.supply == 13
            assert min(*state.talismans, view.supply) >= 0
            assert before.stones <= state.stones
            assert all(n % 2 == 0 for n in Counter(map(state.tiles.get, state.stones)).values())
            keys = [key for key in state.keys if key]
            assert len(keys) == len(set(keys))
            for place, count in Counter(state.runners).items():
                if place in state.tiles:
                    assert place in state.stones
                    assert count <= (1 if players == 2 else 2)
            before = state
        assert game.is_over


def test_is_forward():
    view = position("b3", stones=SHALLOW, talismans=[1]).view(0)
    forward = {move for move in view.legal_moves if view.is_forward(move)}
    assert forward == {f"{kind} c{lane}" for kind in ("jump", "boost") for lane in "234"}
