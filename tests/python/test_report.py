"""The balance report, in a real browser and in pandas."""

import re

import pandas
import pytest

NAME = '=1+1 <img src=x onerror=alert(1)> </text></svg> | [a](b) "ñ"'
STUDY = f"""
title = "</title><script>alert(1)</script>"
game = "parques"
seed = 1
agents = ["random", "novice"]
games = [3000, 100]
[rules]
players = 2
tokens = 2
[[variant]]
name = '{NAME}'
[grid]
seating = ["spread", "adjacent"]
exit-capture = ["off", "on"]
"""
QUICK = ["--agents", "novice", "--games", "20", "--seed", "1", "--out", "out"]


@pytest.fixture
def study(fairboard, tmp_path):
    (tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
    fairboard("balance", "study.toml", "--out", "out")
    return tmp_path / "out"


def open_unfolded(page, path, width):
    page.set_viewport_size({"width": width, "height": 844})
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_report_fits_its_window_and_keeps_names_as_text(page, study, width):
    open_unfolded(page, study / "report.html", width)
    assert page.title() == "</title><script>alert(1)</script>"
    assert NAME in page.locator("#verdicts").inner_text()
    assert page.locator("script, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    titles = [plot.get_attribute("aria-label") for plot in page.locator("figure > svg").all()]
    assert {"First-player advantage as skill rises", "Length of a game", "Largest imbalance, in points"} <= set(titles)
    assert all(plot.bounding_box()["height"] > 50 for plot in page.locator("figure > svg").all())
    assert "NaN" not in page.content()
    deciding = page.locator("#verdicts tbody tr").first.locator(".badge").first.bounding_box()
    assert deciding["x"] + deciding["width"] <= width


def test_the_answer_and_the_advice_come_first_and_the_details_are_folded(page, study):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((study / "report.html").as_uri())
    assert page.locator("h2").first.inner_text().endswith("?")
    advice = page.locator(".advice").bounding_box()
    assert advice["y"] + advice["height"] < 800
    assert not page.locator("#verdicts table").first.is_visible()
    page.get_by_role("link", name="Every verdict").click()
    page.locator("#verdicts table").first.wait_for()


def test_dark_mode_is_light_on_dark(page, study):
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be told which mode to prefer")
    page.emulate_media(color_scheme="dark")
    page.goto((study / "report.html").as_uri())

    def brightness(selector, style):
        colour = page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{style}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    assert brightness("body", "backgroundColor") < 60
    assert min(brightness(".answer", "color"), brightness("figure text", "fill")) > 150


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 844)])
def test_the_first_screen_and_its_picture_need_no_scrolling(fairboard, page, tmp_path, width, height):
    fairboard("balance", "parques", "--vary", "release=standard,all,two,one", *QUICK, "--lang", "es")
    page.set_viewport_size({"width": width, "height": height})
    page.goto((tmp_path / "out/report.html").as_uri())
    screen = page.locator("#answer").bounding_box()
    assert screen["y"] + screen["height"] <= height


@pytest.mark.parametrize(("language", "advice"), [("en", "What to do"), ("es", "Qué hacer")])
def test_the_brief_of_twelve_variants_is_one_printed_page(fairboard, page, tmp_path, language, advice):
    # These options have the longest words.
    grid = ["three-doubles=jail,choose,choose-any", "tries-when=all-jailed,none-in-play", "leaving=optional,huff"]
    fairboard("balance", "parques", "-r", "tokens=2", *(f"--vary={axis}" for axis in grid), *QUICK)
    fairboard("report", "out", "--brief", "--lang", language)
    page.goto((tmp_path / "out/brief.html").as_uri())
    assert page.locator(".advice h3").text_content() == advice
    assert page.locator("tbody tr").count() == 12
    if page.context.browser.browser_type.name == "chromium":
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_an_example_game_opens_from_the_report(page, study):
    open_unfolded(page, study / "report.html", 1280)
    page.get_by_role("link", name="The longest game").click()
    page.wait_for_url("**/examples/*")
    assert "The longest game" in page.title()
    assert page.locator("svg").count() > 0


def test_the_summary_loads_in_pandas(study):
    summary = pandas.read_csv(study / "summary.csv")
    assert not summary.duplicated(["variant", "level", "measure", "subject"]).any()
    assert summary["variant"].str.startswith("'" + NAME).all()
    bounded = summary.dropna(subset=["high"])
    assert ((bounded["low"] <= bounded["estimate"]) & (bounded["estimate"] <= bounded["high"])).all()
    shares = summary[summary["measure"] == "win_share_by_colour"].groupby(["variant", "level"])["estimate"].sum()
    assert len(shares) == 8
    assert (shares - 1).abs().max() < 1e-5
