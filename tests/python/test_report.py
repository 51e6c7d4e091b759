"""The balance report, in a real browser and in pandas."""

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


@pytest.fixture
def study(fairboard, tmp_path):
    (tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
    fairboard("balance", "study.toml", "--out", "out")
    return tmp_path / "out"


@pytest.mark.parametrize("width", [1280, 360])
def test_the_report_fits_its_window_and_keeps_names_as_text(page, study, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((study / "report.html").as_uri())
    assert page.title() == "</title><script>alert(1)</script>"
    assert page.locator("h2").first.inner_text() == "Findings"
    assert page.locator("li strong").first.inner_text().startswith(NAME)
    assert page.locator("script, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    titles = [plot.get_attribute("aria-label") for plot in page.locator("figure > svg").all()]
    assert {"First-player advantage as skill rises", "Length of a game", "Largest imbalance, in points"} <= set(titles)
    assert all(plot.bounding_box()["height"] > 50 for plot in page.locator("figure > svg").all())
    assert "NaN" not in page.content()


def test_an_example_game_opens_from_the_report(page, study):
    page.goto((study / "report.html").as_uri())
    page.get_by_role("link", name="The longest game").click()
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
