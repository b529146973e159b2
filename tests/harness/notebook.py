"""One notebook in JupyterLab or Notebook 7, driven as a user would drive it."""

import json
import uuid
from contextlib import suppress

import nbformat
from playwright.sync_api import Error

from .browser import Tab

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"

EXECUTE = f"""async ([code, user_expressions]) => {{
    const request = {KERNEL}.requestExecute({{code, user_expressions, store_history: false}});
    let printed = "";
    request.onIOPub = message => {{ printed += message.content.text ?? ""; }};
    return {{...(await request.done).content, printed}};
}}"""


class KernelError(AssertionError):
    """Python in the notebook raised."""


def write_notebook(path, cells):
    """Write a notebook. A string is a code cell; anything else is an nbformat cell."""
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)


class Notebook(Tab):
    """A new notebook of `cells`, open in a tab with its kernel ready. Nothing has run yet.

    With `name` and no cells, it is that file in the server's folder. `address` replaces
    JupyterLab's usual path to it. `theme` is "light" or "dark"; other options are those of `Tab`.
    """

    def __init__(
        self, browser, server, cells=(), *, name=None, address=None, theme="light", **options
    ):
        super().__init__(browser, color_scheme=theme, **options)
        self.server = server
        self.address = address
        self._choose_file(cells, name)
        self.open()
        self.set_theme(theme)

    def switch_to(self, cells=(), *, name=None):
        """After `put_away`, open another notebook with a new kernel in the same JupyterLab."""
        self._choose_file(cells, name)
        opened = "path => jupyterapp.commands.execute('docmanager:open', {path}).then(() => null)"
        self.page.evaluate(opened, self.name)
        self.page.wait_for_function(f"path => {PANEL}?.context?.path === path", arg=self.name)
        self.wait_until_ready()
        self.errors.clear()
        self.console_errors.clear()

    def put_away(self):
        """End the kernel and close the notebook, unsaved. JupyterLab stays loaded."""
        self.shut_down_kernel()
        self.page.evaluate(f"{PANEL}.dispose()")
        self.page.mouse.move(0, 0)

    def _choose_file(self, cells, name):
        self.name = name or f"{uuid.uuid4().hex[:8]}.ipynb"
        if cells or not name:
            write_notebook(self.path, cells)

    @property
    def path(self):
        return self.server.folder / self.name

    def open(self):
        # A new workspace, or JupyterLab would reopen earlier tests' notebooks.
        address = self.address or f"/lab/workspaces/{uuid.uuid4().hex}/tree/{self.name}"
        token = f"?token={self.server.token}" if self.server.token else ""
        self.page.goto(self.server.url + address + token)
        self.wait_until_ready()
        self.page.evaluate("jupyterapp.shell.collapseLeft?.()")

    def wait_until_ready(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(f"Promise.all([jupyterapp.restored, {KERNEL}.info]).then(() => null)")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self):
        with suppress(Error):
            self.page.evaluate(f"{PANEL}?.sessionContext?.shutdown()")
        super().close()

    # Cells

    def cell_count(self):
        return self.page.evaluate(f"{PANEL}.content.widgets.length")

    def cell(self, index):
        """A locator for one cell; negative numbers count from the end."""
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{self._number(index)}"]')

    def outputs(self, index):
        """One cell's outputs, as a notebook file would hold them."""
        script = f"index => {PANEL}.content.model.cells.get(index).toJSON().outputs ?? []"
        return self.page.evaluate(script, self._number(index))

    def show_cell(self, index):
        """Scroll to a cell: JupyterLab does not draw those that are far out of sight."""
        self.page.evaluate(f"i => {PANEL}.content.scrollToItem(i, 'start')", self._number(index))

    def run_all(self):
        """Run every cell, and raise `KernelError` if one raises."""
        self.command("notebook:run-all-cells")
        for index in range(self.cell_count()):
            self._raise_errors(index)

    def run_cell(self, index, *, wait=True):
        """Run one cell. With `wait=False` the kernel is left working on it."""
        self.page.evaluate(
            f"i => {{ const c = {PANEL}.content; c.activeCellIndex = i; c.deselectAll(); }}",
            self._number(index),
        )
        self.command("notebook:run-cell", wait=wait)
        if wait:
            self._raise_errors(index)

    def add_cell(self, source, *, wait=True):
        """Append a code cell, run it, and return its index."""
        self.page.evaluate(
            f"source => {{ {PANEL}.model.sharedModel.addCell("
            "{cell_type: 'code', source, metadata: {trusted: true}}); }",
            source,
        )
        self.run_cell(-1, wait=wait)
        return self._number(-1)

    # The kernel

    def execute(self, code):
        """Run Python outside any cell, and return what it printed."""
        return self._request(code, {})["printed"]

    def evaluate(self, expression):
        """The value of a Python expression, by way of JSON: tuples come back as lists."""
        as_hex = f"__import__('json').dumps(({expression}), default=repr).encode().hex()"
        value = self._request("", {"value": as_hex})["user_expressions"]["value"]
        _raise_if_failed(value)
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def wait_for_kernel(self, status="idle"):
        self.page.wait_for_function(f"status => {KERNEL}?.status === status", arg=status)

    def interrupt(self):
        self.page.evaluate(f"{KERNEL}.interrupt()")

    def restart(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_until_ready()

    def shut_down_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")

    # The application

    def command(self, name, arguments=None, *, wait=True):
        """Run one of JupyterLab's commands, such as "notebook:clear-all-cell-outputs"."""
        self.page.evaluate(
            """async ([name, args, wait]) => {
                const done = jupyterapp.commands.execute(name, args);
                if (wait) await done;
            }""",
            [name, arguments or {}, wait],
        )

    def set_theme(self, theme):
        name = f"JupyterLab {theme.title()}"
        applied = f'body[data-jp-theme-name="{name}"]'
        self.page.wait_for_selector("body[data-jp-theme-name]", state="attached")
        if not self.page.locator(applied).count():
            self.command("apputils:change-theme", {"theme": name})
            self.page.wait_for_selector(applied, state="attached")
            self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def save(self):
        """Save, and return the file's path."""
        self.page.evaluate(f"{PANEL}.context.save()")
        return self.path

    def reload(self):
        """Save, and load the page again. The kernel lives on."""
        self.save()
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.open()

    def _number(self, index):
        return index if index >= 0 else self.cell_count() + index

    def _request(self, code, expressions):
        reply = self.page.evaluate(EXECUTE, [code, expressions])
        _raise_if_failed(reply)
        return reply

    def _raise_errors(self, index):
        for output in self.outputs(index):
            if output["output_type"] == "error":
                _raise_if_failed({**output, "status": "error"})


def _raise_if_failed(reply):
    if reply["status"] != "ok":
        summary = f"{reply.get('ename', reply['status'])}: {reply.get('evalue', '')}"
        raise KernelError("\n".join([summary, *reply.get("traceback", [])]))
