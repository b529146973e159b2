// Tab visits what can be played, arrow keys visit every place, and focus never falls out of the widget.
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Saving and running cells work as anywhere. Bare keys stay here: `d d` would delete the cell.
export function isForNotebook({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  return altKey || ctrlKey || metaKey || (shiftKey && key === "Enter");
}

// JupyterLab may listen on the way down, so it is told before that whether this key is its own.
window.addEventListener(
  "keydown",
  (event) => event.target.closest?.(".koko-root")?.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event)),
  true,
);

function nearest(nodes, cost) {
  const costs = [...nodes].map((node) => [cost(node.shape), node]).filter(([value]) => value < Infinity);
  return costs.sort((a, b) => a[0] - b[0])[0]?.[1];
}

export function moveFocus(svg, from, key) {
  const [dx, dy] = DIRECTIONS[key];
  const next = nearest(svg.querySelectorAll(".koko-clickable"), ({ x, y }) => {
    const [right, down] = [x - from.shape.x, y - from.shape.y];
    const ahead = right * dx + down * dy;
    return ahead > 10 ? ahead + 3 * Math.abs(right * dy + down * dx) : Infinity;
  });
  next?.focus();
}

export function keepFocus(root, repaint) {
  const active = () => root.getRootNode().activeElement;
  const focused = root.contains(active()) ? active() : null;
  const byKeyboard = focused?.matches(":focus-visible");
  const offered = () => [...root.querySelectorAll("[data-move]")].map((node) => node.dataset.move).join();
  const [offeredBefore, hadForm] = [offered(), root.querySelector("form.koko-new-game")];
  repaint();
  if (!focused) return;

  let next = focused.isConnected && focused.matches("[tabindex], button, input, select") ? focused : null;
  const isSpent = !next || (focused.shape && !focused.dataset.move && offered() !== offeredBefore);
  if (byKeyboard && isSpent) {
    const { x = 0, y = 0 } = focused.shape ?? {};
    const shapes = root.querySelectorAll(".koko-shape[data-move]");
    next = nearest(shapes, (shape) => Math.hypot(shape.x - x, shape.y - y)) ?? root.querySelector("[data-move]") ?? next;
  }
  const newForm = hadForm ? null : root.querySelector("form.koko-new-game");
  newForm?.scrollIntoView({ block: "nearest" }); // on a phone it opens far from its button
  next = newForm?.querySelector("select") ?? next;
  if ((next ?? root) !== active()) (next ?? root).focus({ preventScroll: true });
}
