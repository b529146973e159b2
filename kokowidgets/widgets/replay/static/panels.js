// What stands round a replay's table, as elements.
export const box = (name, ...children) => ["div", { class: `koko-${name}` }, ...children.filter(Boolean)];

const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? ["code", {}, part] : part));

export function header({ heading, news, trouble, won }) {
  const words = [
    ["p", { class: "koko-status" }, heading],
    ["p", { class: `koko-news${trouble ? " koko-refusal" : ""}` }, news ?? ""],
  ];
  return box(`header${won ? " koko-won" : ""}`, box("words", ...words));
}

export function reelButtons(reels, current) {
  const button = ([name], index) => [
    "button",
    { type: "button", class: "koko-button", "data-reel": index, "aria-pressed": index === current },
    name,
  ];
  return reels.length > 1 && box("reels", ...reels.map(button));
}

export function controls({ buttons, words }, { step, last, playing, speed }) {
  const button = (name, isSpent) => {
    const [tag, attributes, ...face] = buttons[name];
    // Play and Pause are one button, which keeps the focus.
    const key = name === "pause" ? "play" : name;
    return [tag, { ...attributes, key, "aria-disabled": isSpent ? "true" : undefined }, ...face];
  };
  return box(
    "controls",
    button("first", step === 0),
    button("back", step === 0),
    button(playing ? "pause" : "play", last === 0),
    button("forward", step === last),
    button("last", step === last),
    ["input", { type: "range", min: 0, max: last, "aria-label": words.step }],
    ["span", { class: "koko-counter" }, `${step} / ${last}`],
    ["button", { type: "button", class: "koko-button", "data-action": "speed", title: words.speed, "aria-label": `${words.speed} ${speed}×` }, `${speed}×`],
  );
}

export function listing({ code, words }, { lit, notes, trouble }) {
  const rows = code.flatMap(([number, follows, text], row) => {
    const isLit = row === lit.at(-1);
    const looks = `${isLit ? " koko-lit" : lit.includes(row) ? " koko-calling" : ""}${follows ? "" : " koko-apart"}`;
    const line = [
      "div",
      { key: row, class: `koko-line${looks}`, "data-line": isLit ? number : undefined, "aria-current": isLit ? "step" : undefined },
      ["span", { class: "koko-line-number" }, String(number)],
      ["span", { class: "koko-line-text" }, ...text, ["span", { class: "koko-answer" }, notes[row] ?? ""]],
    ];
    return isLit && trouble ? [line, ["p", { class: "koko-line-trouble" }, ...withCode(trouble)]] : [line];
  });
  const attributes = { key: "code", class: `koko-listing${trouble ? " koko-stuck" : ""}`, tabindex: 0, role: "group", "aria-label": words.code };
  return code.length > 0 && ["div", attributes, ...rows];
}

export function variables({ variables }) {
  return box("variables", ...variables.map(([name, value]) => ["span", {}, `${name} = `, ["b", {}, value]]));
}

export function ruleCards({ rules, words }, cards) {
  const card = ([id, text]) => {
    const rule = rules[id];
    const details = [["summary", {}, words.unfold], ["p", {}, rule.text === text ? "" : rule.text], rule.source];
    return [
      "div",
      { key: id, class: "koko-rule", "data-rule": id },
      ["p", {}, ["strong", {}, rule.title], " ", ["code", {}, id], " ", ["small", {}, rule.origin]],
      ["p", {}, text],
      ["details", {}, ...details],
    ];
  };
  return Object.values(cards).map(card);
}
