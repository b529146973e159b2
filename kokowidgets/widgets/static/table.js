// Paints a scene's shapes as SVG, and touches only those that changed.
import { arrange, create, setAttributes } from "./elements.js";
import { animate, follow, shake } from "./motion.js";

const LAYERS = { fill: "rect", art: "g", text: "text", edge: "rect", ring: "rect" };
// What the layers are drawn from. Most changes to a shape are only to what a click on it means.
const LOOKS = ["box", "radius", "fill", "path", "line", "turn", "scale", "text", "size", "anchor"];
const isSame = (one, other) => one === other || String(one) === String(other);

export function createTable(root) {
  const svg = create("svg");
  setAttributes(svg, { class: "koko-table", role: "group", "font-weight": 700, "text-anchor": "middle" });
  const [shapes, marks] = [create("g"), create("g")];
  setAttributes(marks, { class: "koko-marks", "aria-hidden": true });
  svg.append(shapes, marks);
  const nodes = new Map();
  let standing = [];

  function paint(frame, before) {
    const [width, height, background, ink, font] = frame.table;
    setAttributes(svg, { viewBox: `0 0 ${width} ${height}`, color: ink, "font-family": font, "aria-label": frame.title });
    Object.assign(svg.style, { backgroundColor: background, display: width ? "" : "none" });
    root.style.setProperty("--koko-aspect", width / height || 1);
    root.style.setProperty("--koko-widest", `${Math.max(width * 1.15, Math.min(width * 1.5, 640))}px`);
    svg.classList.toggle("koko-asking", Boolean(frame.asking));
    // Nothing moves when the table is laid out anew, or when the game jumps.
    const moves = frame.narrow === before.narrow && Math.abs(frame.step - before.step) <= 1;
    nodes.forEach((node, key) => {
      if (!Object.hasOwn(frame.shapes, key)) nodes.delete(key) && node.remove();
    });
    const following = new Map();
    for (const key of Object.keys(frame.shapes)) following.set(frame.shapes[key].after, key);
    const ordered = [];
    const changed = [];
    for (let key = following.get(""); key !== undefined; key = following.get(key)) {
      if (!nodes.has(key)) nodes.set(key, Object.assign(create("g"), { key }));
      if (draw(nodes.get(key), frame.shapes[key], frame, moves)) changed.push(nodes.get(key));
      ordered.push(nodes.get(key));
    }
    arrange(shapes, ordered);
    standing = frame.marks;
    point(null);
    if (frame.narrow) follow(svg, frame, before, changed);
    if (frame.shake && String(frame.shake) !== String(before.shake)) shake(nodes.get(frame.shake[0]));
  }

  // While something beside the board is pointed at, its places are marked instead of the usual ones.
  function point(keys) {
    const boxed = [...new Set(keys ?? standing)].map((key) => nodes.get(key)).filter((node) => node?.shape.box);
    marks.replaceChildren(
      ...boxed.flatMap(({ key, shape }) =>
        ["koko-mark-edge", "koko-mark"].map((name) => {
          const rect = create("rect");
          const mark = name === "koko-mark" ? shape.place ?? key : undefined;
          setAttributes(rect, { ...outline(shape), class: name, "data-mark": mark, transform: `translate(${shape.x} ${shape.y})` });
          return rect;
        }),
      ),
    );
  }

  return { svg, paint, point };
}

function outline({ box: [width, height], radius = 12 }) {
  return { x: -width / 2, y: -height / 2, width, height, rx: radius };
}

// Tells whether something was turned, moved or put down.
function draw(node, shape, frame, moves) {
  const art = frame.sprites[shape.sprite] ?? "";
  const armed = shape.action && frame.armed === shape.action;
  const before = node.shape;
  if (shape === before && art === node.art && armed === node.armed) return false;
  const isButton = shape.click && shape.box;
  const isRinged = shape.box && shape.ring !== "none" && (shape.ring || shape.move || shape.action);
  const looks = [isButton && "koko-clickable", isRinged && "koko-ringed", shape.motion === "glow" && "koko-glow"];
  setAttributes(node, {
    class: ["koko-shape", ...looks.filter(Boolean)].join(" "),
    style: shape.ring && `--koko-ring: ${shape.ring}`,
    transform: `translate(${shape.x} ${shape.y})`,
    opacity: shape.opacity,
    color: shape.colour,
    role: isButton ? "button" : shape.label ? "img" : undefined,
    tabindex: shape.move || shape.action ? 0 : isButton ? -1 : undefined,
    "aria-label": shape.label ?? (isButton ? shape.text ?? shape.move ?? node.key : undefined),
    "aria-description": shape.move,
    "aria-pressed": shape.action && armed,
    "aria-hidden": isButton || shape.label ? undefined : true,
    "data-place": shape.place,
    "data-move": shape.move,
    "data-action": shape.action,
  });
  const hasRing = Boolean(isButton || isRinged);
  const isAsBefore = before && art === node.art && hasRing === node.hasRing && LOOKS.every((name) => isSame(shape[name], before[name]));
  const oldArt = moves && shape.motion === "flip" && art !== node.art ? node.layers?.art?.cloneNode(true) : null;
  if (!isAsBefore) drawLayers(node, shape, art, hasRing);
  Object.assign(node, { shape, art, armed, hasRing });
  if (moves) animate(node, before, oldArt);
  const watched = ["hop", "slide"].includes(shape.motion) ? ["x", "y"] : ["sprite", "turn"];
  return moves && before && shape.box && shape.motion && watched.some((name) => shape[name] !== before[name]);
}

function drawLayers(node, shape, art, hasRing) {
  const wanted = { fill: shape.box && shape.fill, art: art || shape.path, text: shape.text, edge: hasRing, ring: hasRing };
  const layers = (node.layers ??= {});
  node.body ??= node.appendChild(create("g"));
  const stack = [];
  for (const name in LAYERS) {
    if (wanted[name]) stack.push((layers[name] ??= create(LAYERS[name])));
    else layers[name]?.remove();
  }
  if (wanted.fill) setAttributes(layers.fill, { ...outline(shape), fill: shape.fill });
  if (wanted.art) drawArt(layers.art, shape, art);
  if (wanted.text) {
    setAttributes(layers.text, { dy: ".35em", fill: "currentColor", "font-size": shape.size ?? 24, "text-anchor": shape.anchor });
    if (layers.text.textContent !== shape.text) layers.text.textContent = shape.text;
  }
  // The ring's dark edge is a shape: WebKit ignores CSS filters on the parts of an SVG.
  if (wanted.edge) setAttributes(layers.edge, { ...outline(shape), class: "koko-edge" });
  if (wanted.ring) setAttributes(layers.ring, { ...outline(shape), class: "koko-ring" });
  arrange(node.body, stack);
}

const sprites = new Map();

function parsed(art) {
  // Sprites come from the game's code, never from a player.
  if (!sprites.has(art)) sprites.set(art, Object.assign(create("g"), { innerHTML: art }));
  return sprites.get(art);
}

function drawArt(group, shape, art) {
  setAttributes(group, { transform: `rotate(${shape.turn ?? 0}) scale(${shape.scale ?? 1})` });
  if (group.art !== art) {
    group.replaceChildren(...parsed(art).cloneNode(true).childNodes);
    Object.assign(group, { art, line: null });
  }
  if (shape.path && !group.line) group.append((group.line = create("path")));
  if (group.line) setAttributes(group.line, { d: shape.path, fill: "none", stroke: "currentColor", "stroke-width": shape.line ?? 4 });
}
