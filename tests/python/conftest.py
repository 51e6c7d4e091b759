"""The tests that need more than Rust: real browsers, a Dask cluster, pandas and a shell.

FAIRBOARD names the binary (default: the debug build), and CHROMIUM the browser (default: `chromium` on PATH). The pages
are also tested in Firefox, if FIREFOX names it or `firefox-esr` is on PATH.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("FAIRBOARD", ROOT / "target/debug/fairboard")).resolve()
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr")


@pytest.fixture(scope="session", params=["chromium", "firefox"] if FIREFOX else ["chromium"])
def browser(request):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        if request.param == "chromium":
            launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        else:
            # This channel drives an ordinary Firefox, over WebDriver BiDi.
            launched = playwright.firefox.launch(
                channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs={"ui.prefersReducedMotion": 1}
            )
        yield launched
        launched.close()


@pytest.fixture
def fairboard(tmp_path):
    """Runs the binary in the test's folder, and checks its status."""

    def run(*arguments, status=0):
        ran = subprocess.run([BINARY, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ran.returncode == status, ran.stderr
        return ran.stdout

    return run


@pytest.fixture
def page(browser):
    """A page that fails its test on any script error, dialog or attempt to reach the network."""
    page, faults = browser.new_page(), []

    def refuse(route):
        faults.append(f"request for {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith("file:"), refuse)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert not faults
