// A replay brings its modules and its style as text. Replays that bring the same share them.
async function start(script, packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const [sources, style, replay] = await new Response(text).json();
  const loaded = (globalThis[Symbol.for("kokowidgets replays")] ??= new Map());
  const version = JSON.stringify([sources, style]);
  if (!loaded.has(version)) {
    // First in the page, so that a saved replay's older style never outweighs a live board's.
    document.head.prepend(Object.assign(document.createElement("style"), { textContent: style }));
    const urls = {};
    const linked = (name) => sources[name].replace(/(?<=from ")\.\/([\w-]+\.js)/g, (_, file) => urlOf(file));
    const urlOf = (name) => (urls[name] ??= URL.createObjectURL(new Blob([linked(name)], { type: "text/javascript" })));
    loaded.set(version, import(urlOf("replay.js")));
  }
  (await loaded.get(version)).show(script.parentElement, replay);
}
