"""A view holds what its seat has seen, and no more.

The proof: in two games whose deals differ only in what a seat has not seen, all that it is given
is the same.
"""

import pickle
from collections import Counter
from random import Random

import pytest

import kokowidgets as kw
from kokowidgets.engine.bot_random import BotRandom
from kokowidgets.engine.view import definition_of
from playing import each_game, each_setup, played, positions
from tiny_game import Dig


def stirred(pieces, hidden, rng):
    """The same pieces, with those at the hidden indices mixed."""
    pieces = list(pieces)
    for index, piece in zip(
        hidden, rng.sample([pieces[i] for i in hidden], len(hidden)), strict=True
    ):
        pieces[index] = piece
    return pieces


def twin_deal(game, seat, rng):
    """Another deal, worked out from the moves alone so that a leaking view can't hide in it."""
    deal, moves, movers = game.deal, game.history[: game.step], []
    past = game.copy()
    for step in range(game.step):
        past.goto(step)
        movers.append(past.current_seat)
    own = {m.place for m, who in zip(moves, movers, strict=True) if who == seat and m.kind != "dig"}
    if isinstance(game, Dig):
        known = own | {move.place for move in moves if move.kind == "dig"}
        return stirred(deal, [i for i in range(6) if i + 1 not in known], rng)
    if isinstance(game, kw.KommtRein):
        drawn = sum(m.kind == "place" for m in moves) + sum(map(len, game.state.hands))
        spins = deal["spins"][: game.turns] + ["y5/y5"] * 20
        return {"chips": "".join(stirred(deal["chips"], range(drawn, 100), rng)), "spins": spins}
    flipped, places = {move.place for move in moves if move.kind == "flip"}, list(game.state.tiles)
    for zone, first in (("shallow", 0), ("deep", 20)):
        hidden = [i for i in range(20) if places[first + i] not in flipped]
        deal[zone] = stirred(deal[zone], hidden, rng)
    known = own | ({moves[-1].place} if game.is_over else set())
    searches = [(m.place, who) for m, who in zip(moves, movers, strict=True) if m.kind == "search"]
    failed = searches[: len(searches) - game.is_over]
    while True:
        hidden = [i for i in range(len(deal["temple"])) if i + 1 not in known]
        deal["temple"] = stirred(deal["temple"], hidden, rng)
        if all(deal["temple"][number - 1] != game.state.keys[who] for number, who in failed):
            return deal


def all_given_to(game, seat):
    view = game.view(seat)
    told = [(repr(event), event.say("de"), event.places, event.facts) for event in view.events]
    refusals = [str(game.why_not(move)) for move in game.notation.moves[::9]]
    sample = view.sample(Random(1))
    unpickled = pickle.loads(pickle.dumps(view))
    return {
        "view": (view, repr(view), hash(view), dict(view.fields), view.legal_moves, view.scores),
        "told": (told, refusals, repr(game), game.events),
        "chance": (view.rng.random(), sample.state, sample.seed, game.chances(view)),
        "pickle": (unpickled, definition_of(unpickled).deal, len(pickle.dumps(view))),
        "picture": game.to_svg(),
    }


@each_setup
def test_twin_deals_look_the_same(make):
    game, rng, differed = played(make(7)), Random(7), 0
    last, count = game.step, len(game.players)
    for number, step in enumerate([0, 1, last // 4, last // 2, last - 9, last - 2, last - 1, last]):
        game.goto(max(step, 0))
        seat = [None, *range(count)][number % (count + 1)]
        twin = type(game)(count, seed=7, deal=twin_deal(game, seat, rng), **game.options)
        twin.play(game.history[: game.step])
        differed += twin.state != game.state
        assert all_given_to(twin, seat) == all_given_to(game, seat)
    assert differed >= 3


def test_views_differ_for_just_the_seat_that_saw_a_difference():
    def after_peeking_at(picture):
        game = kw.Kokonana.arrange(
            runners=["sandbank", "village"],
            talismans=[1, 0],
            keys=["pink", None],
            temple={3: picture},
        )
        game.play("peek 3")
        return game

    one, other = after_peeking_at("wall"), after_peeking_at("pink")
    assert [one.view(who) == other.view(who) for who in (0, 1, None)] == [False, True, True]
    assert one.view(1) != one.view(None)


def test_views_differ_when_the_same_position_was_reached_another_way():
    deal = {"chips": "YYGGBBRR" * 12 + "YGBR", "spins": ["*/*"] * 20}
    one, other = kw.KommtRein(4, deal=deal), kw.KommtRein(4, deal=deal)
    one.play("spin, place yellow a1, place yellow b1")
    other.play("spin, place yellow b1, place yellow a1")
    assert one.state == other.state
    assert one.view(0) != other.view(0)


@each_setup
def test_a_view_stays_as_it_is(make):
    game = make(8)
    views = [game.view(0) for _ in positions(game, 30)]
    moves = game.history
    game.goto(1)
    game.play(game.legal_moves[-1])
    game.restart(seed=9)
    again = make(8)
    for view, move in zip(views, moves, strict=False):
        assert view == again.view(0)
        assert view.legal_moves == (again.legal_moves if again.current_seat == 0 else ())
        again.play(move)


@each_setup
def test_a_sample_fits_the_view(make):
    for game in positions(make(9)):
        if game.step % 17 == 1 or game.is_over:
            for seat in (0, None):
                assert game.view(seat).sample(Random(game.step)).view(seat) == game.view(seat)


@each_game
def test_a_sample_of_an_arranged_position_fits_too(game_class):
    for rule in game_class.rules:
        view = played(game_class.example(rule), 3).view(0)
        assert view.sample(Random(1)).view(0) == view


@each_game
def test_dice_follow_from_seed_seat_and_step(game_class):
    game = game_class(seed=1)
    rolls = [game.view(seat).rng.random() for _ in positions(game, 9) for seat in (0, 1, None)]
    assert len({*rolls, game_class(seed=2).view(0).rng.random(), Random(1).random()}) == 32
    game.goto(0)
    view = game.view(0)
    assert isinstance(view.rng, Random)
    assert view.rng.random() == rolls[0] != view.rng.random()
    assert pickle.loads(pickle.dumps(game.view(0))).rng.random() == rolls[0]


def test_a_first_choice_is_fair_and_tells_nothing_of_the_second():
    pairs = Counter()
    for game in positions(kw.Kokonana(seed=1), 50):
        for seed in range(60):
            dice = BotRandom(seed + game.view(0)._rng_number())
            pairs[dice.choice("abc"), dice.choice("abc")] += 1
    assert len(pairs) == 9
    assert all(280 < count < 400 for count in pairs.values())  # 340, give or take 17


@pytest.mark.parametrize(
    "roll",
    [
        lambda rng: [roll() for roll in [rng.random] * 3],
        lambda rng: (rng.sample(range(99), 9), rng.gauss(), rng.randrange(9), rng.choice("abcdef")),
        lambda rng: (rng.seed(5), rng.choice(range(999))),
        lambda rng: pickle.loads(pickle.dumps(rng)).random(),
    ],
)
def test_dice_are_an_ordinary_random_in_all_else(roll):
    assert roll(BotRandom(7)) == roll(Random(7))
    with pytest.raises(IndexError):
        BotRandom(7).choice([])


@each_game
def test_a_repr_keeps_the_seed_secret(game_class):
    game = game_class(seed=987654321)
    assert "987654321" not in repr(game) + repr(game.view(0)) + game.to_svg()


@pytest.mark.parametrize("who", ["ada", 2, -1, True, 0.0])
def test_an_unknown_viewer_is_told_the_choices(who):
    with pytest.raises(ValueError, match="'Ada', 'Ben', 0, 1"):
        kw.Kokonana(["Ada", "Ben"]).view(who)


def test_can_spend_stays_as_it_was_released():
    holding = kw.Kokonana.arrange(runners=["village"] * 2, stones=["a2", "b2"], talismans=[1, 0])
    assert holding.view(0).can_spend
    assert not kw.Kokonana(seed=1).view(0).can_spend
