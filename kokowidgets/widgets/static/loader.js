// anywidget runs this file from a blob URL, where relative imports fail. So Python puts the
// other modules in `sources`, and each becomes a blob URL of its own.
const urls = new Map();

function urlOf(name) {
  if (!urls.has(name)) {
    const code = sources[name].replace(/from "\.\/([\w-]+\.js)"/g, (_, file) => `from "${urlOf(file)}"`);
    urls.set(name, URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  }
  return urls.get(name);
}

// All widgets of a page share the modules, until somebody edits one.
const loaded = (globalThis[Symbol.for("kokowidgets")] ??= new Map());
const version = JSON.stringify(sources);
if (!loaded.has(version)) loaded.set(version, import(urlOf("widget.js")));

export default { render: async (context) => (await loaded.get(version)).render(context) };
