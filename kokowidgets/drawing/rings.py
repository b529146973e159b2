"""Where a block of shapes offers one move, such as a column to drop a disc in, it gets one ring."""

from .scene import NO_RING, RING, Scene, Shape

_FILLED = 0.6  # a block's shapes cover at least this share of the box round them


def key_of_block(move: str) -> str:
    return f"ring: {move}"


def ring_blocks(scene: Scene) -> None:
    by_move: dict[str, list[Shape]] = {}
    for shape in scene.shapes.values():
        if shape.move in scene.offered and shape.box and not (shape.ring or shape.button):
            by_move.setdefault(shape.move, []).append(shape)
    for move, shapes in by_move.items():
        if len(shapes) > 1:
            _ring_block(scene, move, shapes)


def _ring_block(scene: Scene, move: str, shapes: list[Shape]) -> None:
    boxes = [(shape.x, shape.y, *shape.box) for shape in shapes if shape.box]
    left = min(x - width / 2 for x, _, width, _ in boxes)
    right = max(x + width / 2 for x, _, width, _ in boxes)
    top = min(y - height / 2 for _, y, _, height in boxes)
    bottom = max(y + height / 2 for _, y, _, height in boxes)
    box = right - left, bottom - top
    holds_another = any(
        other.move not in ("", move) and left < other.x < right and top < other.y < bottom
        for other in scene.shapes.values()
    )
    if not holds_another and sum(w * h for _, _, w, h in boxes) >= _FILLED * box[0] * box[1]:
        scene.shapes |= {shape.key: shape._replace(ring=NO_RING) for shape in shapes}
        middle, radius = ((left + right) / 2, (top + bottom) / 2), shapes[0].radius
        scene.add(key_of_block(move), *middle, box=box, radius=radius, ring=RING, label=move)
