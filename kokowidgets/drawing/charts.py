"""What all plots share. They are transparent, in colours that suit light and dark pages."""

from typing import Any

import pygal
from pygal.style import Style

COLOURS = ("#2f86d6", "#e0701a", "#1fa07a", "#c457b4", "#a08c1a", "#8571e6", "#dc4f5c", "#2a9bb0")
GREY = "#808080"
DASHES = ("none", "7 4", "2 4", "10 4 2 4")  # so that nothing rests on colour alone
WIDTH, HEIGHT = 430, 240


def new_chart(colours: list[str], title: str, **settings: Any) -> Any:
    style = Style(
        background="transparent",
        plot_background="transparent",
        foreground=GREY,
        foreground_strong=GREY,
        foreground_subtle=GREY,
        guide_stroke_color="#8884",
        major_guide_stroke_color="#8884",
        colors=colours,
        opacity=".16",
        stroke_opacity="1",
        stroke_width="inherit",  # or a series could not set its own
        dot_opacity="1",
        font_family="system-ui, sans-serif",
        title_font_size=14,
        label_font_size=13,
        major_label_font_size=13,
        legend_font_size=13,
    )
    plain: dict[str, Any] = {
        "width": WIDTH,
        "height": HEIGHT,
        "show_legend": False,
        "show_dots": False,
    }
    plain |= {"margin": 10, "margin_right": 24, "truncate_label": -1}
    return pygal.XY(style=style, title=title, js=[], **plain | settings)


def render(chart: Any) -> str:
    chart.uuid = "plot"  # the same result gives the same picture
    chart.add_xml_filter(_without_scripts)
    return chart.render(is_unicode=True)


def _without_scripts(root: Any) -> Any:
    for parent in list(root.iter()):
        for child in list(parent):
            if child.tag in ("script", "desc"):
                parent.remove(child)
    return root


def stroke(width: float, dashes: str = "none") -> dict[str, Any]:
    return {"width": width, "dasharray": dashes, "linecap": "round", "linejoin": "round"}
