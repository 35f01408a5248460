"""The main paths in the system's Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from newsline.local.ports import is_listening, usable_port
from streams.commands import eventually
from streams.serving import applying_edits
from streams.stories import NEWS, closure

# Without DNS it can reach only the server, which has a numeric address.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
OFFLINE |= {"services.settings.server": "data:,#remote-settings-dummy/v1"}
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("There is no `firefox` on PATH.")
    port = usable_port("127.0.0.1", [0])
    settings = (OFFLINE | {"marionette.port": port}).items()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings)
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    own = {"HOME": str(tmp_path), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or it ignores that server
    with subprocess.Popen(command, env=os.environ | own) as process:
        try:
            eventually(lambda: is_listening(port))
            driver = Marionette("127.0.0.1", port)
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_the_brief_an_edit_a_live_timeline_and_back(api, firefox, conveyor):
    def texts(selector):
        return firefox.execute_script(TEXTS, [selector])

    def find(selector):
        return eventually(lambda: firefox.find_elements(By.CSS_SELECTOR, selector))[0]

    conveyor.feed(*NEWS)
    firefox.navigate(f"{api.base_url}/?period=all&text=%22March+3%22")
    find("#news .summary").click()
    with applying_edits(api, conveyor):
        find("[data-key=correct]").click()
        find("dialog [name=date]").clear()
        find("dialog [name=date]").send_keys("2025-02")
        find("dialog .primary").click()
        eventually(lambda: texts("#news time") == ["Feb 2025"] and not texts("dialog[open]"))
    find("#news .who").click()
    eventually(lambda: texts("#connection") == ["Live"])
    conveyor.feed(closure("more", day=20))
    eventually(lambda: texts("#events .badge.change") == ["New"])
    find("#words").send_keys('"coastal mill" OR sued')
    eventually(lambda: texts("#tally") == ["3 events."])
    firefox.go_back()
    firefox.go_back()
    assert eventually(lambda: texts("#news .event[open] blockquote")) == [closure().text]
