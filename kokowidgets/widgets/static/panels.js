// What the explorer's panels do without Python: copying, and scrolling.
export function followPanels(root) {
  const scrolledTo = new Map();
  let shown;
  let opening; // the fold that was clicked, until Python has sent what it holds
  root.addEventListener("scroll", ({ target }) => target.dataset.panel && scrolledTo.set(target.dataset.panel, target.scrollTop), true);
  root.addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-copy]");
    if (button) copy(button);
    opening = target.closest?.('[data-action="fold"]:not([aria-expanded="true"])')?.dataset.value;
  });

  return function afterPaint({ textSize }) {
    if (!textSize) return;
    root.style.setProperty("--koko-text-size", textSize);
    const panel = root.querySelector("[data-keeps-scroll]");
    if (panel && panel !== shown) panel.scrollTop = scrolledTo.get(panel.dataset.panel) ?? 0;
    shown = panel;
    const opened = opening && root.querySelector(`[data-opened-by="${CSS.escape(opening)}"]`);
    if (!opened) return;
    opened.scrollIntoView({ block: "nearest" });
    opening = undefined;
  };
}

async function copy(button) {
  const text = button.dataset.text ?? button.closest(".koko-panel").querySelector("pre").textContent;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text, button)) return; // a hub without https has no navigator.clipboard
  }
  button.toggleAttribute("data-copied", true);
  setTimeout(() => button.removeAttribute("data-copied"), 2500);
}

function copyBySelecting(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  button.after(field);
  field.select();
  const worked = document.execCommand("copy");
  field.remove();
  button.focus();
  return worked;
}
