"""Every kind of control, in Firefox."""

import ast

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from tests.browser.labs import LABS, PREAMBLE
from tools import jupyter
from tools.firefox import firefox, until


@pytest.mark.slow
def test_every_kind_of_control_works(server, folder):
    jupyter.write_notebook(folder / "firefox.ipynb", PREAMBLE, LABS["everything"])
    with firefox(height=1600) as browser:

        def find(selector, by="css selector"):
            return until(browser, lambda: browser.find_element(by, selector))

        def click(text):
            find(f"//*[@data-lab]//button[text()='{text}']", "xpath").click()

        def values():
            find("[data-settled=true]")
            return ast.literal_eval(find(".lecturelib-readout").text)

        def hand():
            return ActionChains(browser, duration=50)

        browser.get(f"{server.origin}/lab/tree/firefox.ipynb?reset&token={server.token}")
        until(browser, lambda: "| Idle" in find("#jp-main-statusbar").text)
        until(browser, lambda: not browser.find_elements("id", "jupyterlab-splash"))
        for text in ("Run", "Run All Cells"):
            find(f"//*[contains(@class, 'lm-Menu')][text()='{text}']", "xpath").click()
        start = values()

        find("[data-control=size] [type=range]").click()
        hand().send_keys(Keys.RIGHT).perform()
        find("[data-control=rate] [type=text]").click()
        hand().send_keys("0,5", Keys.ENTER).perform()
        find(".lecturelib-toggle input").click()
        Select(find(".lecturelib-select")).select_by_index(7)
        for text in ("bb", "New sample", "Back"):
            click(text)
            values()
        click("yes")
        moved = {"size": 10, "rate": 0.5, "loud": True, "menu": 7, "kind": "bb", "seed": 1}
        assert values() == start | moved | {"step": 16, "said": ("yes",)}

        unit = find(".lecturelib-picture").size["width"] * 0.9 / 13
        hand().drag_and_drop_by_offset(find(".lecturelib-line[data-axis]"), 2 * unit, 0).perform()
        hand().drag_and_drop_by_offset(find(".lecturelib-handle"), unit, 0).perform()
        hand().send_keys(Keys.ENTER).perform()
        (x, _, label), _ = values()["points"]
        assert (values()["n"], round(x), label) == (7, 3, -1)
        click("Add a point")
        assert len(values()["points"]) == 3
        hand().send_keys(Keys.DELETE).perform()
        assert len(values()["points"]) == 2

        click("Play")
        until(browser, lambda: values()["step"] == 23)
        click("Short")
        assert values() == start | {"n": 1, "step": 2, "rate": 0.3, "kind": "bb"}
        assert server.evaluate("everything.values['rate']") == 0.3
    server.stop_kernels()
