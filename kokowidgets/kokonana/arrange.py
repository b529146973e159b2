"""Positions to talk about: check them, and find a deal that fits."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from kokowidgets.engine.chance import shuffled
from kokowidgets.text.checks import listed, one_of, whole_number, with_keys
from kokowidgets.text.messages import shown

from .deal import Deal, Options, box_contents
from .limits import room_on_a_stone
from .moves import ALIASES
from .state import BANKS, KEYS, RIVERS, TALISMANS, TEMPLE, River, State

_PARTS = ("runners", "stones", "keys", "talismans", "current_seat")


def read_places(name: str, given: Any, places: tuple[str, ...]) -> list[str]:
    return [one_of(f"A place in {name}", place, places, ALIASES) for place in listed(name, given)]


def read_stones(given: Any, river: River) -> list[str]:
    stones = read_places("stones", given, river.tiles)
    if len(set(stones)) < len(stones):
        raise ValueError(f"stones names {Counter(stones).most_common(1)[0][0]} twice.")
    for name, zone in (("shallow", river.all_shallow), ("deep", river.all_deep)):
        if len(zone.intersection(stones)) % 2:
            raise ValueError(
                f"Stones come in pairs, but the {name} water has an odd number of them. "
                "Add one, or take one away."
            )
    return stones


def keys_for(runners: list[str], river: River, rng: Random) -> list[str | None]:
    spare = shuffled(KEYS, rng)
    return [None if place in river.before_sandbank else spare.pop() for place in runners]


def deal_for(options: Options, stones: list[str], tiles: Any, temple: Any, rng: Random) -> Deal:
    """A deal in which the stones are pairs, and the given pictures lie where they should."""
    river, contents = RIVERS[options["columns"]], box_contents(options)
    numbers = range(1, len(contents["temple"]) + 1)
    tiles = _pictures("tiles", tiles, river.tiles, contents["deep"])
    temple = _pictures("temple", temple, numbers, contents["temple"])
    return {
        "shallow": _fill(river.shallow, contents["shallow"], tiles, stones, rng),
        "deep": _fill(river.deep, contents["deep"], tiles, stones, rng),
        "temple": _fill(numbers, contents["temple"], temple, [], rng),
    }


def start_arranged(state: State, arrangement: Any) -> State:
    given = with_keys("The arrangement", arrangement, _PARTS)
    river, players = state.river, len(state.runners)
    runners = read_places("runners", listed("runners", given["runners"], players), river.places)
    stones = read_stones(given["stones"], river)
    keys = [
        one_of("A key", key, (*KEYS, None), ALIASES)
        for key in listed("keys", given["keys"], players)
    ]
    talismans = [
        whole_number("Each of talismans", count, 0, TALISMANS)
        for count in listed("talismans", given["talismans"], players)
    ]
    seat = whole_number("current_seat", given["current_seat"], 0, players - 1)
    _check_runners(runners, stones)
    _check_keys(runners, keys, river)
    if sum(talismans) > TALISMANS:
        raise ValueError(f"There are only {TALISMANS} talismans, not {sum(talismans)}.")
    pictures = Counter((place in river.all_deep, state.tiles[place]) for place in stones)
    if lonely := [motif for (_, motif), count in pictures.items() if count % 2]:
        raise ValueError(f"Stones come in pairs, but one {lonely[0]} lies open without its twin.")
    return state._replace(
        seat=seat,
        phase="search" if runners[seat] == TEMPLE else "jump",
        stones=frozenset(stones),
        shown="".join(f"{place} " for place in stones),
        runners=tuple(runners),
        keys=tuple(keys),
        talismans=tuple(talismans),
    )


def arrangement_of(state: State) -> dict[str, Any]:
    parts = (state.runners, state.shown.split(), state.keys, state.talismans)
    return dict(zip(_PARTS, (*map(list, parts), state.seat), strict=True))


def _check_runners(runners: list[str], stones: list[str]) -> None:
    room = room_on_a_stone(len(runners))
    for place, count in Counter(runners).items():
        if place not in BANKS and place not in stones:
            raise ValueError(f"A runner can't stand on {place}: it is face down. Add it to stones.")
        if place not in BANKS and count > room:
            raise ValueError(
                f"{count} runners can't share {place}: in a game of {len(runners)}, "
                f"a stone carries {room} (rule stone-capacity)."
            )


def _check_keys(runners: list[str], keys: list[str | None], river: River) -> None:
    for place, key in zip(runners, keys, strict=True):
        if key and keys.count(key) > 1:
            raise ValueError(f"There is only one {key} key. Give each runner another.")
        if bool(key) == (place in river.before_sandbank):
            raise ValueError(
                f"The runner at {place} {'can have no' if key else 'needs a'} key: "
                "runners pick theirs on reaching the sandbank (rule key)."
            )


def _pictures(name: str, given: Any, places: Any, pictures: list[str]) -> dict[Any, str]:
    if not isinstance(given or {}, Mapping):
        raise ValueError(f"{name} must be a dict of place -> picture, not {shown(given)}.")
    kinds = dict.fromkeys(pictures)
    return {
        one_of(f"A place in {name}", place, places): one_of("A picture", picture, kinds, ALIASES)
        for place, picture in (given or {}).items()
    }


def _fill(
    places: Any, tiles: list[str], fixed: dict[Any, str], stones: list[str], rng: Random
) -> list[str]:
    laid = {place: fixed[place] for place in places if place in fixed}
    left = Counter(tiles)
    left.subtract(laid.values())
    blank = [place for place in stones if place in places and place not in laid]
    open_so_far = Counter(laid[place] for place in stones if place in laid)
    twins = [motif for motif, count in open_so_far.items() if count % 2]
    left.subtract(twins)
    pairs = shuffled([motif for motif, count in left.items() for _ in range(count // 2)], rng)
    wanted = (twins + [motif for motif in pairs for _ in range(2)])[: len(blank)]
    if min(left.values()) < 0:
        raise ValueError(f"The box has too few {min(left, key=left.__getitem__)} tiles for this.")
    if len(twins) > len(blank) or len(wanted) < len(blank):
        raise ValueError("With these pictures, the stones can't all be pairs. Fix fewer tiles.")
    laid.update(zip(blank, wanted, strict=True))
    rest = shuffled((Counter(tiles) - Counter(laid.values())).elements(), rng)
    return [laid.get(place) or rest.pop() for place in places]
