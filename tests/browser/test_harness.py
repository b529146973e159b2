"""The harness must notice what the other browser tests rely on it to notice."""

import json

import pytest
from playwright.sync_api import expect

from harness import KernelError, Tab

COUNTER = '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        const draw = () => button.textContent = button.dataset.count = model.get("count");
        button.onclick = () => { model.set("count", model.get("count") + 1); model.save_changes() };
        model.on("change:count", draw);
        draw();
    } }"""
    count = traitlets.Int().tag(sync=True)

counter = Counter()
counter
'''


@pytest.mark.slow
def test_a_notebook_is_clicked_scripted_reloaded_and_restarted(open_notebook):
    notebook = open_notebook(COUNTER, theme="dark", touch=True)
    page = notebook.page
    page.tap('[data-count="0"]')
    assert notebook.evaluate("counter.count, 'ä' * 200") == [1, "ä" * 200]
    assert notebook.execute("counter.count = 5; print('set')") == "set\n"
    notebook.reload()
    expect(notebook.cell(0).locator('[data-count="5"]')).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")

    notebook.add_cell("import time; time.sleep(1000)", wait=False)
    notebook.wait_for_kernel("busy")
    notebook.restart()
    with pytest.raises(KernelError, match="NameError"):
        notebook.evaluate("counter")
    with pytest.raises(KernelError, match="ZeroDivisionError"):
        notebook.add_cell("1 / 0")
    assert len(json.loads(notebook.save().read_text())["cells"]) == 3
    assert notebook.errors == []


def test_a_tab_records_errors_and_refuses_to_leave_loopback(browser):
    with Tab(browser) as tab:
        tab.page.set_content('<img src="http://outside.invalid/a.png"><script>oops()</script>')
        assert tab.outside_requests == ["http://outside.invalid/a.png"]
        assert "oops" in tab.errors[0]
