"""Kommt rein! as a picture: the spinner, its calls, and a stall for every player."""

from functools import lru_cache

from kokowidgets.drawing.scene import PAPER, Scene, Shape
from kokowidgets.text.words import Words, spoken_name

from ..grid import COLOUR_OF, JOKER, LINES, WHEEL
from ..plan import Plan
from ..view import KommtReinView
from .plan import (
    GOLD,
    GRID,
    LETTERS,
    Looks,
    Point,
    Stall,
    cell_label,
    draw_cell,
    draw_group_sizes,
    draw_groups,
    draw_plan,
    draw_score,
)
from .stable import WALL, Layout, layout_for, scenery
from .wheel import FIRST, SECOND, colour_of, wheel_face

__all__ = ["draw", "draw_plan"]

WAITING, POST = "#ecd9b8", "#7a4b26"
COMING_CHIPS = 5


def draw(view: KommtReinView, scene: Scene) -> None:
    layout = layout_for(scene.narrow, len(view.players))
    scene.width, scene.height, scene.background = layout.width, layout.height, WALL
    scene.shapes.update(scenery(layout).shapes)
    scene.sprites.update(scenery(layout).sprites)
    _spinner(view, scene, layout)
    if view.is_over:
        _good_night(scene, layout)
    else:
        for index, at in enumerate(layout.calls):
            _call(view, scene, index, at)
    if view.xray:
        _coming_chips(view, scene, layout.coming)
    for seat, stall in enumerate(layout.stalls):
        _cards(view, scene, seat, stall)
        _plan(view, scene, seat, stall)


def _spinner(view: KommtReinView, scene: Scene, layout: Layout) -> None:
    sectors = tuple(view.options["spinner"] or WHEEL)
    scene.sprites["wheel"] = wheel_face(sectors)
    # A deal may hold a spin that is not on this wheel: then it stops between two sectors.
    stop = sectors.index(view.sector) if view.sector in sectors else 0.5 if view.sector else 0
    scale, is_due = layout.wheel_scale, view.phase == "spin"
    scene.add(
        "wheel",
        *layout.wheel,
        sprite="wheel",
        scale=scale,
        turn=round(720 * view.spun - 360 * stop / len(sectors), 1),
        box=(322 * scale, 322 * scale),
        radius=161 * scale,
        place="spinner",
        label=scene.say("picture.spinner"),
        move="spin",
        motion="spin",
    )
    scene.add("rim", *layout.wheel, sprite="rim", scale=scale)
    hub: Looks = (
        {"sprite": "hub", "text": scene.say("picture.spin")} if is_due else {"sprite": "hub-barn"}
    )
    scene.add("hub", *layout.wheel, scale=scale, size=30 * scale, fit=108 * scale, **hub)


def _call(view: KommtReinView, scene: Scene, index: int, at: Point) -> None:
    """A sign with the first call, for everybody, or the second, for the spinner alone."""
    x, y = at
    # An arranged position may have a call that no spin gave.
    calls = view.sector.split("/") if view.sector else [view.call or "", ""]
    call = calls[index] if view.call else ""
    is_asked = bool(call) and view.phase == ("first-call", "second-call")[index]
    if index == 0:
        who = scene.say("picture.everybody")
    else:
        who = spoken_name(view.players[_spinner_seat(view)], scene.language)
    line = _line_name(scene, call)
    scene.add(f"asked {index}", x, y, box=(154, 148), radius=20, fill=GOLD if is_asked else POST)
    scene.add(
        f"call {index}",
        x,
        y,
        box=(142, 136),
        radius=15,
        fill=SECOND if index else FIRST,
        label=scene.say("picture.call", who=who, line=line) if call else "",
        fields=("call",) if is_asked else (),
    )
    scene.add(f"call who {index}", x, y - 48, text=who, size=22, fit=134, colour=PAPER)
    looks: Looks = (
        {"sprite": "keeper", "scale": 0.72} if call == JOKER else {"text": call[1:] or "?"}
    )
    paint: Looks = {"size": 66, "colour": colour_of(call), "opacity": 1 if call else 0.4}
    is_line = call[:1] in ("w", "y")
    scene.add(f"call number {index}", x - 32 * is_line, y, motion="pop", **looks, **paint)
    scene.add(f"call grid {index}", x + 30, y, sprite="lines" if is_line else "", scale=0.66)
    step = (int(call[1]) - 3) * 11 if is_line else 0
    bar = f"M{step} -22v44" if call[:1] == "w" else f"M-22 {step}h44" if is_line else ""
    scene.add(f"call bar {index}", x + 30, y, path=bar, line=10, colour=colour_of(call))
    scene.add(f"call line {index}", x, y + 48, text=line, size=22, fit=134, colour=colour_of(call))


def _good_night(scene: Scene, layout: Layout) -> None:
    """One sign in place of the two calls."""
    (left, top), (right, bottom) = layout.calls
    x, y, width = (left + right) / 2, (top + bottom) / 2, right - left + 142
    scene.add("sign post", x, y, box=(width + 12, 148), radius=20, fill=POST)
    scene.add("sign", x, y, box=(width, 136), radius=15, fill=SECOND)
    scene.add("sleeper", x, y - 22, sprite="cat", scale=1.2, motion="pop")
    words = scene.say("picture.good-night")
    scene.add("good night", x, y + 38, text=words, size=30, fit=width - 12, colour=PAPER)


def _spinner_seat(view: KommtReinView) -> int:
    """Who spun for this round, or spins for the next."""
    if view.call and view.sector:
        return (view.next_spinner - 1) % len(view.players)
    return view.next_spinner if view.phase != "spin" else view.current_seat or 0


def _line_name(scene: Scene, call: str) -> str:
    if call.startswith("w"):
        return scene.say("picture.column", letter=LETTERS[int(call[1]) - 1])
    if call.startswith("y"):
        return scene.say("picture.row", number=call[1])
    return scene.say("picture.anywhere") if call else ""


def _coming_chips(view: KommtReinView, scene: Scene, at: Point) -> None:
    for index, letter in enumerate(view.chips[view.drawn : view.drawn + COMING_CHIPS]):
        colour = COLOUR_OF[letter]
        animal = scene.say(f"picture.animal.{colour}")
        scene.add(
            f"coming {index}",
            at[0] + 52 * index,
            at[1],
            sprite=colour,
            scale=0.38,
            box=(46, 46),
            radius=23,
            fill=PAPER,
            label=scene.say("picture.coming", number=index + 1, animal=animal),
        )


def _cards(view: KommtReinView, scene: Scene, seat: int, stall: Stall) -> None:
    """The player's name and hand, and the card that the score is written on."""
    name = spoken_name(view.players[seat], scene.language)
    is_due, has_won = seat == view.current_seat, seat in view.winning_seats
    role = "winner" if has_won else "due" if is_due else "waiting"
    fill = PAPER if is_due or has_won else WAITING
    x, y, key = stall.x, stall.y, stall.name
    card: Looks = {
        "fill": fill,
        "radius": 14,
        "label": scene.say(f"picture.card.{role}", name=name),
    }
    title: Looks = {"text": name, "size": 26}
    if stall.is_small:
        scene.add(f"card{key}", x + 207, y - 3, box=(142, 294), **card)
        scene.add(f"name{key}", x + 207, y - 126, fit=126, **title)
        outline, badge, hand = (-152, -152, 432, 298), (x - 134, y - 136), (x + 175, y - 74)
    else:
        scene.add(f"card{key}", x - 11, y - 246, box=(400, 68), **card)
        scene.add(f"score card{key}", x - 11, y + 241, box=(400, 60), fill=fill, radius=14)
        scene.add(f"name{key}", x - 156, y - 246, anchor="start", fit=200, **title)
        outline, badge, hand = (-215, -284, 408, 559), (x - 184, y - 246), (x + 84, y - 246)
    ring = _rounded(*outline) if is_due or has_won else ""
    scene.add(f"due{key}", x, y, path=ring, colour=GOLD, line=7)
    sprite = "star" if has_won else "pointer" if is_due else "horseshoe"
    scene.add(
        f"badge{key}", *badge, sprite=sprite, scale=0.42 if stall.is_small else 0.56, motion="pop"
    )
    if has_won:
        scene.add(f"prize{key}", hand[0] + 32, hand[1], sprite="rosette", scale=0.72, motion="pop")
    elif not view.is_over:
        _hand(view, scene, seat, hand)


def _rounded(x: float, y: float, width: float, height: float, r: int = 16) -> str:
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{x + r:g} {y:g}h{across:g}q{r} 0 {r} {r}v{down:g}q0 {r}-{r} {r}"
        f"h-{across:g}q-{r} 0-{r}-{r}v-{down:g}q0-{r} {r}-{r}"
    )


def _may_swap(view: KommtReinView, seat: int) -> bool:
    is_choosing = view.options["choose_chip"] and seat == view.current_seat
    return is_choosing and len(set(view.hands[seat])) == 2


def _chosen(view: KommtReinView, scene: Scene, seat: int) -> int:
    """Which chip of the hand a click on a cell places."""
    return int(scene.armed == "chip" and _may_swap(view, seat))


def _hand(view: KommtReinView, scene: Scene, seat: int, at: Point) -> None:
    hand, name = view.hands[seat], spoken_name(view.players[seat], scene.language)
    for index in range(2):
        x, y = at[0] + (66 if scene.narrow else 64) * index, at[1]
        if index >= len(hand):
            scene.add(f"bowl {seat} {index}", x, y, sprite="no-chip", scale=0.56)
            continue
        is_next = seat == view.current_seat and index == _chosen(view, scene, seat)
        animal = scene.say(f"picture.animal.{hand[index]}")
        scene.add(
            f"bowl {seat} {index}", x, y, sprite="chip-next" if is_next else "chip", scale=0.6
        )
        scene.add(
            f"hand {seat} {index}",
            x,
            y,
            sprite=hand[index],
            scale=0.48 if is_next else 0.42,
            box=(62, 62),
            radius=31,
            label=scene.say("picture.hand", name=name, animal=animal),
            action="chip" if index == 1 and _may_swap(view, seat) else "",
            fields=(f"hands[{seat}]",),
            motion="pop",
        )


def _plan(view: KommtReinView, scene: Scene, seat: int, stall: Stall) -> None:
    plan, hand = view.plans[seat], view.hands[seat]
    name = spoken_name(view.players[seat], scene.language)
    side = 5 * stall.cell
    scene.add(f"plan{stall.name}", stall.x, stall.y, box=(side, side), fields=(f"plans[{seat}]",))
    if seat == view.current_seat and view.call:
        _glow(view.call if LINES[view.call] & plan.free else JOKER, scene, stall)
    chip = hand[_chosen(view, scene, seat)] if seat == view.current_seat and hand else None
    note = "" if chip else _why_not_here(view, scene)
    scene.shapes.update(
        _animals(plan, stall, seat, name, chip, note, scene.words, scene.language, scene.narrow)
    )


@lru_cache(maxsize=32)  # a move leaves most plans as they were
def _animals(
    plan: Plan,
    stall: Stall,
    seat: int,
    name: str,
    chip: str | None,
    note: str,
    words: Words,
    language: str,
    narrow: bool,
) -> dict[str, Shape]:
    scene = Scene(words, language, narrow=narrow)
    draw_groups(plan, scene, stall)
    for cell in GRID:
        label = f"{name}, {cell_label(plan, scene, cell)}"
        move = f"place {chip} {cell}" if chip else ""
        draw_cell(plan, scene, stall, cell, seat=seat, label=label, move=move, note=note)
    draw_group_sizes(plan, scene, stall)
    draw_score(plan, scene, stall)
    return scene.shapes


def _why_not_here(view: KommtReinView, scene: Scene) -> str:
    if view.current_seat is None:
        return scene.say("picture.over")
    if view.phase != "spin":
        return scene.say("picture.not-here")
    name = spoken_name(view.players[view.current_seat], scene.language)
    return scene.say("picture.spin-first", name=name)


def _glow(call: str, scene: Scene, stall: Stall) -> None:
    """The called line, and a frame that joins it to its number on the rail."""
    x, y, cell, side = stall.x, stall.y, stall.cell, 5 * stall.cell
    box, frame, rail = (side, side), "", 28 if stall.is_small else 32
    if call.startswith("w"):
        x, box = x + (int(call[1]) - 3) * cell, (cell, side)
        frame = _rounded(-cell / 2, -side / 2 - rail, cell, side + rail, 8)
    elif call.startswith("y"):
        y, box = y + (int(call[1]) - 3) * cell, (side, cell)
        frame = _rounded(-side / 2 - rail, -cell / 2, side + rail, cell, 8)
    looks: Looks = {"box": box, "radius": 6, "fill": "#ff9410", "opacity": 0.6 if frame else 0.3}
    scene.add(f"glow{stall.name}", x, y, motion="glow", **looks)
    scene.add(f"called{stall.name}", x, y, path=frame, colour="#f07c00")
