"""The house rules that a class tries first, written as a learner writes them."""

import linecache
from itertools import count

import kokowidgets as kw
from kokowidgets.kommt_rein.rules import column, row

_cells_run = count()


def run_cell(text, names=None):
    """Run text as a notebook does, which keeps its source. Gives the notebook's variables."""
    names = {"__name__": "__main__"} if names is None else names
    file = f"<cell {next(_cells_run)}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    exec(compile(text, file, "exec"), names)
    return names


def edited(game_class, rule, old, new):
    """The variant that a rule's cell makes, once a part of it is changed."""
    cell = game_class.rules[rule].cell
    assert old in cell
    return run_cell(cell.replace(old, new))["HouseRules"]


def room_on_a_stone(players):
    """A stone carries three runners."""
    return 3


def no_backward(here, place):
    """You may jump back."""
    return True


def goes_again(found_pair):
    """A pair earns another turn."""
    return found_pair


def is_pair(first, second):
    """All animals match each other."""
    animals = {"turtle", "fish", "frog", "crocodile", "duck"}
    return first == second or {first, second} <= animals


def touch(here, there):
    """Cells also touch at a corner."""
    return max(abs(column(here) - column(there)), abs(row(here) - row(there))) == 1


def colour_points(group_sizes):
    """All groups count."""
    return sum(group_sizes)


def corner_points(colours):
    """Each colour in the corners scores seven."""
    return 7 * colours


Roomy = kw.Kokonana.variant("Roomy", room_on_a_stone)
Backward = kw.Kokonana.variant("Backward", no_backward)
Again = kw.Kokonana.variant("Again", goes_again)
Zoo = kw.Kokonana.variant("Zoo", is_pair)
Diagonal = kw.KommtRein.variant("Diagonal", touch)
AllGroups = kw.KommtRein.variant("AllGroups", colour_points)
Sevens = kw.KommtRein.variant("Sevens", corner_points)
FIRST_TRIES = [Roomy, Backward, Again, Zoo, Diagonal, AllGroups, Sevens]
