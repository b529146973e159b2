"""What the board says beside the stable. It names only what the rules allow just now."""

from kokowidgets.drawing.scene import Scene
from kokowidgets.text.words import spoken_name

from ..grid import CORNERS, JOKER
from ..view import KommtReinView

TIME_TO_READ = 2  # after a spin, a bot waits this many times longer


def guide(view: KommtReinView, scene: Scene) -> None:
    if any(event.rule == "spin" for event in scene.news):
        scene.pause = TIME_TO_READ
    if not scene.offered or (seat := view.current_seat) is None:
        return
    scene.tip = _tip(view, scene)
    chosen, *others = choices(view, scene)
    if others:
        scene.prompt = scene.say(
            "picture.choose-in-line" if stays_in_line(view) else "picture.choose",
            player=spoken_name(view.players[seat], scene.language),
            call=view.call,
            chosen=scene.say(f"picture.the.{chosen}"),
            other=scene.say(f"picture.the.{others[0]}"),
        )


def open_cells(view: KommtReinView) -> set[str]:
    return {move.place for move in view.open_moves if move.kind == "place"}


def stays_in_line(view: KommtReinView) -> bool:
    """Whether the chip must go into the called line, and may go on any free cell of it."""
    if view.call is None or view.call == JOKER:
        return False
    return (
        open_cells(view)
        == view.rules.ask.line_of(view.call) & view.plans[view.current_seat or 0].free
    )


def choices(view: KommtReinView, scene: Scene) -> list[str | None]:
    """The colours that may be placed now, with the one that a click places first. Or [None]."""
    allowed = {move.colour for move in view.open_moves}
    hand = dict.fromkeys(view.hands[view.current_seat or 0])
    colours: list[str | None] = [colour for colour in hand if colour in allowed]
    return (colours[::-1] if scene.armed == "chip" else colours) or [None]


def about_groups(view: KommtReinView, scene: Scene) -> str:
    return view.rules["groups"].say(scene.language)


def about_corners(view: KommtReinView, scene: Scene) -> str:
    bonus = {n: points for n in range(1, 5) if (points := view.rules.ask.corner_points(n))}
    if not bonus:
        return scene.say("picture.about.no-corners")
    colours, points = _either(scene, list(bonus)), _either(scene, list(bonus.values()))
    return scene.say("picture.about.corners", colours=colours, points=points)


def _either(scene: Scene, numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"{', '.join(first)} {scene.say('or')} {last}" if first else last


def _tip(view: KommtReinView, scene: Scene) -> str:
    if view.call == JOKER:
        return scene.say("picture.about.joker")
    if open_cells(view).intersection(CORNERS):
        return about_corners(view, scene)
    return about_groups(view, scene) if view.phase == "opening" else ""
