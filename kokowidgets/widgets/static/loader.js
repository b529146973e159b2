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

const { render } = await import(urlOf("widget.js"));
urls.forEach((url) => URL.revokeObjectURL(url));

export default { render };
