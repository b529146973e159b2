// The games as large cards, or just the way back to them while one is being played.
function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function render({ model, el }) {
  function choice(trait, value, className, ...children) {
    const button = make("button", { className, name: trait, value }, ...children);
    button.onclick = () => {
      model.set(trait, value);
      model.save_changes();
    };
    return button;
  }

  function menu(words) {
    const languages = Object.entries(words.languages).map(([code, name]) =>
      Object.assign(choice("language", code, "lobby-pill", name), {
        lang: code,
        ariaPressed: code === model.get("language"),
      }),
    );
    const cards = Object.entries(model.get("pictures")).map(([game, picture]) =>
      choice(
        "chosen",
        game,
        "lobby-card",
        make("span", { className: "lobby-picture", innerHTML: picture, ariaHidden: true }),
        make("strong", {}, words.titles[game]),
        make("span", { className: "lobby-about" }, words[`about.${game}`]),
        make("span", { className: "lobby-pill" }, words.play),
      ),
    );
    return [
      make("div", { className: "lobby-languages" }, ...languages),
      make("h1", {}, words.welcome),
      make("p", {}, words.players),
      make("div", { className: "lobby-cards" }, ...cards),
    ];
  }

  function paint() {
    const words = model.get("words");
    const { name, value } = el.contains(document.activeElement) ? document.activeElement : {};
    const parts = model.get("chosen") ? [choice("chosen", "", "lobby-pill", `‹ ${words.back}`)] : menu(words);
    el.replaceChildren(make("div", { className: "lobby", lang: model.get("language") }, ...parts));
    // A pressed button has just been replaced, and the keyboard must not lose its place.
    if (name) (el.querySelector(`[name="${name}"][value="${value}"]`) ?? el.querySelector(`[name="${name}"]`)).focus();
  }

  model.on("change:words", paint);
  model.on("change:chosen", paint);
  paint();
}

export default { render };
