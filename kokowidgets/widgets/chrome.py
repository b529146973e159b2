"""What surrounds the table: whose turn it is, what just happened, and the buttons."""

from kokowidgets.engine.pictures import status_of
from kokowidgets.text.language import LANGUAGES

from .elements import Element, button, el, icon, tool
from .notices import Notice, gives_hints, hint_is_private
from .sight import WORDS, Sight


def header(sight: Sight, notice: Notice | None, armed: str, bot_waits: str) -> Element:
    """`bot_waits` names the phrase for a bot that is due but not about to move."""
    if sight.bot_is_due:
        status = sight.say(bot_waits or "bot.thinking", player=sight.name(sight.due))
    elif armed and sight.known(f"status.armed-{armed}"):
        status = sight.say(f"status.armed-{armed}", player=sight.name(sight.due))
    else:
        status = status_of(sight.view, sight.language)
    if notice and notice.text and notice.kind != "fault":
        below = el(f"p.news.{notice.kind}", notice.text)
    else:
        below = el("p.news", narration(sight))
    return el(
        f"div.header.{'won' if sight.view.is_over else ''}",
        el("span.badge", icon("cup") if sight.view.is_over else None),
        el("div.words", el("p.status", status), below, role="status", aria_atomic="true"),
        el("div.offers", *offers(sight)),
    )


def narration(sight: Sight) -> str:
    """The last move alone: a log of flips would spoil a memory game."""
    told = [event.say(sight.language) for event in sight.news if not event.aside]
    if sight.view.is_over and len(set(scores := sight.view.scores) - {0, 1}) > 0:
        ranking = sorted(enumerate(scores), key=lambda entry: -entry[1])
        return " · ".join(f"{sight.name(seat)}: {score}" for seat, score in ranking)
    return " ".join(told)


def offers(sight: Sight) -> list[Element]:
    """Buttons for the legal moves that no shape offers, and for a private look."""
    if sight.view.is_over:
        return [button(sight.say("again"), "again", look="main", key="again")]
    drawn = {shape.move for shape in sight.scene.shapes.values()}
    missing = [move for move in sight.offered if move not in drawn]
    for action in {shape.action for shape in sight.scene.shapes.values()} - {""} if missing else ():
        other = "" if sight.drawing.get("armed") == action else action
        drawn |= {shape.move for shape in sight.redrawn(armed=other).shapes.values()}
    buttons = [
        el("button.button.main", sight.describe(move), type="button", data_move=move, key=move)
        for move in missing
        if move not in drawn
    ]
    if sight.looker is not None:
        label = (icon("eye"), sight.say("hold", player=sight.name(sight.looker)))
        buttons.append(el("button.button.main", label, type="button", data_hold="look", key="look"))
    return buttons


def trouble(sight: Sight, notice: Notice | None) -> Element:
    """A bot's fault, or what it printed."""
    if notice is None or not (notice.kind == "fault" or notice.details):
        return el("div")
    failed = notice.kind == "fault"
    return el(
        f"div.trouble.{notice.kind}",
        el("p", notice.text) if failed else None,
        el("pre", "\n".join(notice.details)) if notice.details else None,
        button(sight.say("retry"), "retry") if failed and sight.bot_is_due else None,
        role="alert" if failed else None,
    )


def common_tools(sight: Sight) -> tuple[Element | None, ...]:
    other = LANGUAGES[(LANGUAGES.index(sight.language) + 1) % len(LANGUAGES)]
    return (
        hint_tool(sight) if gives_hints(sight.game) else None,
        tool("new", sight.say("new-game")),
        tool("language", WORDS.say("language", other), data_value=other, lang=other),
    )


def hint_tool(sight: Sight) -> Element:
    if sight.offered and sight.is_shared and hint_is_private(sight):
        return tool("hint", sight.say("hold-hint"), data_action=None, data_hold="hint")
    return tool("hint", sight.say("hint-button"), enabled=may_hint(sight))


def may_hint(sight: Sight) -> bool:
    if not sight.offered:
        return False
    return not hint_is_private(sight) or (sight.is_shared and sight.held == "hint")
