// Clicks, keys and forms become requests. An element's data attributes say which.
import { isForNotebook, moveFocus } from "./keyboard.js";

const TIMELINE_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
const STEPPING = ["undo", "redo", "back", "forward", "pace", "larger"]; // pressed again and again on purpose
const DOUBLE_TAP = 350; // milliseconds
const FINGER = 30; // pixels

export function listen(root, table, link) {
  const act = (action, value) => link.ask({ type: "action", action, value });
  const on = (type, selector, handle) =>
    root.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) handle(target, event);
    });

  function press(target) {
    if (target.getAttribute("aria-disabled") === "true") return;
    if (target.matches(".koko-shape")) link.ask({ type: "click", key: target.key });
    else if (target.dataset.move) link.ask({ type: "move", move: target.dataset.move });
    else act(target.dataset.action, target.dataset.value);
  }

  // Python may answer between the two halves of a double click. The second would then play again,
  // or land on whatever has taken the place of the first one's target.
  let last = {};
  let pointer;
  function dropSecondHalf(event) {
    const { detail, timeStamp, clientX: x, clientY: y, target } = event;
    if (!detail) return; // a key
    // iOS counts no taps in `detail`.
    const isDoubleTap = pointer !== "mouse" && timeStamp - last.timeStamp < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < FINGER;
    const action = target.closest("[data-action]")?.dataset.action;
    const mayRepeat = (STEPPING.includes(action) && action === last.action) || !target.closest("button, .koko-shape");
    last = { action, timeStamp, x, y };
    if ((detail > 1 || isDoubleTap) && !mayRepeat) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  root.addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);
  root.addEventListener("click", dropSecondHalf, true);
  on("click", ".koko-clickable, [data-move], [data-action]", (target, event) => {
    const isShiftEnter = !event.detail && (event.shiftKey || event.ctrlKey || event.metaKey);
    if (!isShiftEnter) press(target);
  });

  on("submit", "[data-submit]", (form, event) => {
    event.preventDefault();
    act(form.dataset.submit, Object.fromEntries(new FormData(form)));
  });
  on("change", "[data-change]", (select) => act(select.dataset.change, select.value));

  // A slider has one request under way at a time, and its last position is always sent.
  let dragged = null;
  on("input", "[data-slide]", (slider) => {
    dragged = slider;
    settle();
  });

  function settle() {
    if (link.isWaiting()) return;
    const slider = root.querySelector("[data-slide]");
    if (dragged) act(dragged.dataset.slide, Number(dragged.value));
    else if (slider) slider.value = slider.getAttribute("value");
    dragged = null;
    reveal(root.querySelector(".koko-moves [aria-current]"));
    reveal(root.querySelector('.koko-tab[aria-pressed="true"]'));
  }

  let held = null;
  function hold(button) {
    if (held === button) return;
    held = button;
    act("hold", [button.dataset.hold, button.dataset.value].join(" ").trim());
  }
  function release() {
    if (held) act("hold", false);
    held = null;
  }
  on("pointerdown", "[data-hold]", (button, event) => {
    button.setPointerCapture(event.pointerId);
    hold(button);
  });
  on("contextmenu", "[data-hold]", (_, event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "keyup"]) root.addEventListener(type, release);
  // A press takes the focus from the button that was held before, and must outlast that.
  on("focusout", "[data-hold]", (button) => button === held && release());

  const point = (event) => {
    const marks = event.target.closest?.("[data-marks]")?.dataset.marks;
    if (event.target.closest?.(".koko-side")) table.point(marks ? JSON.parse(marks) : null);
  };
  root.addEventListener("pointerover", point);
  root.addEventListener("focusin", point);
  root.querySelector(".koko-side").addEventListener("pointerleave", () => table.point(null));

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (isForNotebook(event)) return;
    event.stopPropagation();
    if (target.matches("input, select, pre") && key !== "Escape") return;
    const isPress = key === "Enter" || key === " ";
    if (isPress && target.matches("[data-hold]")) hold(target);
    else if (isPress && target.matches(".koko-shape")) event.repeat || press(target);
    else if (key.startsWith("Arrow") && target.matches(".koko-shape")) moveFocus(table.svg, target, key);
    else if (key in TIMELINE_KEYS && root.querySelector("[data-slide]")) act(TIMELINE_KEYS[key]);
    else if (key === "Escape" && root.querySelector("form.koko-new-game")) act("cancel");
    else return;
    event.preventDefault();
  });

  return { settle };
}

// Scrolls the list alone: scrollIntoView would move the notebook too.
function reveal(item) {
  const list = item?.parentElement;
  const layout = list && `${list.clientWidth} ${item.offsetLeft}`;
  if (!list || (list.revealed === item && list.revealedAt === layout)) return;
  list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
  Object.assign(list, { revealed: item, revealedAt: layout });
}
