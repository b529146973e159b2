"""Tic-tac-toe and Connect Four, as a learner would write them."""

from typing import NamedTuple

import kokowidgets as kw


class State(NamedTuple):
    seat: int | None
    cells: tuple[int | None, ...]
    winner: int | None = None


def lines_through(columns, rows, length):
    """For each cell, the winning lines that it is part of."""
    lines = [
        [(y + dy * n) * columns + x + dx * n for n in range(length)]
        for x in range(columns)
        for y in range(rows)
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
        if x + dx * (length - 1) < columns and 0 <= y + dy * (length - 1) < rows
    ]
    return [[line for line in lines if cell in line] for cell in range(columns * rows)]


THREES, FOURS = lines_through(3, 3, 3), lines_through(7, 6, 4)


def marked(state, cell, lines):
    seat = state.seat
    cells = (*state.cells[:cell], seat, *state.cells[cell + 1 :])
    for line in lines[cell]:
        for each in line:
            if cells[each] != seat:
                break
        else:
            return State(None, cells, seat)
    return State(1 - seat if None in cells else None, cells)


class TicTacToe(kw.Game):
    rules = kw.Rulebook()
    moves = [f"mark {cell}" for cell in range(9)]
    player_counts = [2]
    encode_range = (-1, 1)

    def start(self, deal):
        return State(0, (None,) * 9)

    def see(self, state, seat):
        return {"cells": state.cells}

    def score(self, state):
        return [int(state.winner == seat) for seat in (0, 1)]

    def encode(self, view):
        return [0 if cell is None else 1 if cell == view.seat else -1 for cell in view.cells]


@TicTacToe.rules.limit("free", "mark")
def free_cells(state):
    """A cell is marked only once."""
    return {cell for cell, seat in enumerate(state.cells) if seat is None}


@TicTacToe.rules.effect("mark", "mark")
def mark(state, move, tell):
    """Three in a line win."""
    return marked(state, move.place, THREES)


class ConnectFour(TicTacToe):
    rules = kw.Rulebook()
    moves = [f"drop {column}" for column in range(7)]

    def start(self, deal):
        return State(0, (None,) * 42)


@ConnectFour.rules.limit("room", "drop")
def open_columns(state):
    """A column holds six discs."""
    return {column for column in range(7) if state.cells[35 + column] is None}


@ConnectFour.rules.effect("drop", "drop")
def drop(state, move, tell):
    """A disc falls to the lowest free cell. Four in a line win."""
    return marked(state, move.place + 7 * state.cells[move.place :: 7].index(None), FOURS)
