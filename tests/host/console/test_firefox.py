"""The two pages that use sound, in Firefox. Its audio differs most from Chromium's."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from rigs.voices import enrolling, entering
from tests.pulse_room import needs_pulseaudio
from voicebooth_host.console import Console
from voicebooth_host.simulator import Simulator

pytestmark = [
    pytest.mark.needs("firefox-esr", "geckodriver"),
    needs_pulseaudio,
    pytest.mark.slow,
    pytest.mark.realtime,
]

PIN = "739184"
CATCH_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition):
        waiting = WebDriverWait(self.driver, 60, 0.2, [StaleElementReferenceException])
        return waiting.until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector="main"):
        return self.driver.execute_script(
            "return document.querySelector(arguments[0])?.innerText ?? ''", selector
        )

    def shows(self, *texts):
        """Waits for any of them, and returns the first that is there."""
        return self.wait_for(lambda: next(filter(self.text().__contains__, texts), None))

    def click(self, name):
        path = f"//*[self::button or self::a][normalize-space()='{name}'][not(@aria-disabled)]"
        self.wait_for(lambda: self.driver.find_element(By.XPATH, path)).click()


@pytest.fixture
def firefox(room):
    """With the virtual microphone and speaker of `room` as its own."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("media.navigator.permission.disabled", True)  # the microphone is allowed
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 960)
        yield driver


def test_enroll_then_enter_and_work_the_door(firefox, room, tmp_path):
    with Simulator(tmp_path / "booth") as sim, Console(client := sim.client(), simulator=sim) as console:
        client.call("people.add", id="42", pin=PIN, fields={"name": "Zoë Example"})
        tab, voice = Tab(firefox), enrolling("bass")
        firefox.get(console.url("enroll/42"))
        tab.shows("has read this, and agrees")
        firefox.execute_script(CATCH_ERRORS)
        tab.all("[name=consent]")[0].click()
        tab.click("Start")
        while tab.shows("The voiceprint is stored", "Say, in your usual voice").startswith("Say"):
            given = len(tab.all("ol .badge"))
            room.say(voice(tab.text(".phrase").split()))
            tab.wait_for(lambda given=given: len(tab.all("ol .badge")) > given)

        tab.click("Try the door")
        tab.shows("Last phrase")
        voice = entering("bass")
        webdriver.ActionChains(firefox).send_keys(f"42#{PIN}#").perform()
        while (seen := tab.shows("Admitted", "Refused", "Now say", "NOW SAY")).lower() == "now say":
            room.say(voice(tab.text(".screen p").split()))
            tab.wait_for(lambda: "now say" not in tab.text().lower())
        assert seen == "Admitted"
        tab.wait_for(lambda: tab.all("figure canvas"))
        assert [state for _, state in sim.timeline()][:2] == [False, True]

        tab.wait_for(lambda: not tab.all(".doorway.released"))
        tab.click("Force")
        tab.shows("Siren")
        assert firefox.execute_script("return errors") == []
