// Turns [tag, attributes, ...children] into DOM, and keeps nodes that stay, with their focus.
const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "path", "rect", "text"]);

export function create(tag) {
  return SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

export function build(element) {
  const holder = document.createDocumentFragment();
  update(holder, [element]);
  return holder.firstChild;
}

// An attribute that is undefined is removed. Asking the DOM what it has costs more than remembering.
export function setAttributes(node, attributes) {
  const known = (node.known ??= {});
  for (const name in attributes) {
    const value = attributes[name];
    if (value === known[name]) continue;
    if (value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value);
    known[name] = value;
  }
}

const identity = (element) => (typeof element === "string" ? "#text" : `${element[0]} ${element[1].key ?? ""}`);

export function update(parent, elements) {
  const spare = [...parent.childNodes];
  const nodes = elements.map((element) => {
    const index = spare.findIndex((node) => node.identity === identity(element));
    const node = index >= 0 ? spare.splice(index, 1)[0] : typeof element === "string" ? new Text() : create(element[0]);
    node.identity = identity(element);
    refresh(node, element);
    return node;
  });
  spare.forEach((node) => node.remove());
  arrange(parent, nodes);
}

// A node that is moved is styled and laid out anew. So where two runs of nodes have changed
// places, the shorter one is moved.
export function arrange(parent, nodes) {
  let cursor = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node !== cursor && node.parentNode === parent) {
      const present = [...parent.childNodes];
      const inTheWay = present.indexOf(node) - present.indexOf(cursor);
      if (inTheWay > 0 && inTheWay < nodes.indexOf(cursor) - index) cursor = node;
    }
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  });
}

function refresh(node, element) {
  if (typeof element === "string") {
    if (node.data !== element) node.data = element;
    return;
  }
  const [, { key, ...attributes }, ...children] = element;
  const before = node.described ?? {};
  const gone = Object.fromEntries(Object.keys(before).map((name) => [name, undefined]));
  setAttributes(node, { ...gone, ...attributes });
  update(node, children);
  // What a person is typing or dragging stays. A slider is set once its request is answered.
  if (attributes.value !== before.value && attributes.type !== "range") node.value = attributes.value ?? "";
  node.described = attributes;
}
