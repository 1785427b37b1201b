"""The main job in WebKitGTK, which is Safari's engine, and in Firefox."""

import json
import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from strokewise.divide import divide
from strokewise.formats import page_from_json
from tests.browser.pad import TIMEOUT_MS

BOX = [(200, 0), (0, 120), (-200, 0), (0, -120)]
WAVE = [(4, -14), (4, 14)] * 5
# WebKit's driver cannot say where downloads go, so the test reads the file on its way out.
CATCH_FILES = """const make = URL.createObjectURL;
URL.createObjectURL = (blob) => { blob.text().then((text) => { window.saved = text; }); return make(blob); };
HTMLAnchorElement.prototype.click = () => {};"""


def firefox(program, request):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr", "firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(program, request):
    driver = program("WebKitWebDriver")
    screen = subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE
    )
    request.addfinalizer(lambda: (screen.terminate(), screen.communicate()))
    environment = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver, env=environment)
    )


@pytest.fixture(params=[firefox, webkit])
def driver(request, program):
    with request.param(program, request) as started:
        started.set_window_size(1100, 850)
        yield started


def wait_for(driver, condition):
    return WebDriverWait(driver, TIMEOUT_MS / 1000, 0.1).until(
        lambda _: driver.execute_script(f"const data = document.body.dataset; return {condition}"), condition
    )


def press(driver, *labels):
    for label in labels:
        driver.find_element(By.XPATH, f"//button[span[.='{label}']]").click()


def wait_for_colours(driver):
    wait_for(driver, "data.engine !== 'loading'")
    assert wait_for(driver, "data.engine") == "ready", wait_for(driver, "strokewise.engine.error")
    wait_for(driver, "data.strokes === '2' && +data.text + +data.shape === 2 && data.saved === 'true'")


def test_draw_colour_reload_link_and_save(driver, server):
    driver.get(server.url)
    canvas = driver.find_element(By.ID, "canvas")
    for start, moves in (((-100, -100), BOX), ((-30, -35), WAVE)):
        actions = webdriver.ActionChains(driver, duration=10)
        actions.move_to_element_with_offset(canvas, *start).click_and_hold()
        for move in moves:
            actions.move_by_offset(*move)
        actions.release().perform()
    wait_for_colours(driver)
    drawn = wait_for(driver, "strokewise.sketch.toPage()")
    expected = [stroke.p_text for stroke in divide(page_from_json(drawn)).strokes]
    assert [stroke["p_text"] for stroke in drawn["strokes"]] == pytest.approx(expected, abs=1e-3)

    driver.refresh()
    wait_for_colours(driver)
    sketch = wait_for(driver, "strokewise.sketch.id")

    press(driver, "Share")
    link = wait_for(driver, "document.querySelector('input[aria-label=Link]')?.value")
    driver.get("about:blank")
    driver.get(link)
    wait_for_colours(driver)
    assert wait_for(driver, "strokewise.sketch.id") != sketch

    driver.execute_script(CATCH_FILES)
    for label in ("Labelled ink (JSON)", "InkML"):
        driver.execute_script("window.saved = null")
        press(driver, "Menu", "Save as", label)
        saved = wait_for(driver, "window.saved")
        if label == "InkML":
            assert saved.count("</trace>") == 2
        else:
            classes = [[s["predicted"] for s in page["strokes"]] for page in (json.loads(saved), drawn)]
            assert classes[0] == classes[1]
