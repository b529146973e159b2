"""The cells of a plan, the lines that the spinner calls, and the chips."""

from .rulebook import rules

SIZE = 5
CELLS = tuple(f"{column}{row}" for row in "12345" for column in "abcde")  # in reading order
INDEX = {cell: index for index, cell in enumerate(CELLS)}
ALL_CELLS = frozenset(CELLS)
CORNERS = ("a1", "e1", "a5", "e5")

COLOUR_OF = {"Y": "yellow", "G": "green", "B": "blue", "R": "red"}
LETTER_OF = {colour: letter for letter, colour in COLOUR_OF.items()}
COLOURS = tuple(LETTER_OF)
FREE = "."
CHIPS_PER_COLOUR = 25
JOKER = "*"


@rules.enforces("plan-shape", "joker")
def line_of(call: str) -> frozenset[str]:
    """White numbers name columns, from the left. Yellow numbers name rows, from the top."""
    if call == JOKER:
        return ALL_CELLS
    number = int(call[1]) - 1
    if call[0] == "w":
        return frozenset(CELLS[number::SIZE])
    return frozenset(CELLS[number * SIZE : (number + 1) * SIZE])


def _beside(cell: str) -> tuple[str, ...]:
    row, column = divmod(INDEX[cell], SIZE)
    steps = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return tuple(CELLS[r * SIZE + c] for r, c in steps if 0 <= r < SIZE and 0 <= c < SIZE)


CALLS = (*(f"{colour}{number}" for colour in "wy" for number in "12345"), JOKER)
LINES = {call: line_of(call) for call in CALLS}
NEIGHBOURS = {cell: _beside(cell) for cell in CELLS}

WHEEL = (
    *("w1/y1", "y2/w4", "w3/y5", "*/w1", "y4/w2", "w5/*"),
    *("y1/w3", "w2/y4", "y3/y1", "*/y2", "w4/y3", "y5/*"),
    *("w1/y2", "y2/w5", "w3/w5", "*/w2", "y4/w1", "w5/y4"),
    *("y1/*", "w2/y5", "y3/w4", "*/y3", "w4/*", "y5/w3"),
)
