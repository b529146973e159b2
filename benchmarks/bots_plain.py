"""The yardsticks for Kokonana's expert. They share no code with the bots that they measure."""


def legal(view, kind):
    return [move for move in view.legal_moves if move.kind == kind]


def plain(view):
    """Remembers everything, takes every known pair, jumps forward when it can, boosts forward
    when it can, and searches temple tiles that it has not seen. The dice choose among equals."""
    flips = legal(view, "flip")
    known = {move: view.seen[move.place] for move in flips if move.place in view.seen}
    if view.turned:
        pairs = [move for move in known if known[move] == view.tiles[view.turned]]
    else:
        pairs = [move for move in known if list(known.values()).count(known[move]) > 1]
    return view.rng.choice(
        [move for move in legal(view, "jump") if view.is_forward(move)]
        or [move for move in legal(view, "boost") if view.is_forward(move)]
        or [move for move in legal(view, "search") if view.temple[move.place] is None]
        or pairs
        or [move for move in flips if move not in known]
        or legal(view, "key") + legal(view, "talisman") + legal(view, "pass")
    )


def peeking(view):
    """The same, but it peeks whenever it can, until it has seen its lock."""
    key = view.keys[view.seat]
    if key and key in view.temple.values():
        better = [move for move in legal(view, "search") if view.temple[move.place] == key]
    else:
        better = [move for move in legal(view, "peek") if view.temple[move.place] is None]
    return view.rng.choice(better) if better else plain(view)
