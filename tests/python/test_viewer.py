"""The pages of `fairboard replay --html`, used as a reader uses them."""

import json
import re

import pytest

HUFF = """game parques
rules players=2 tokens=2
position red=12,50 yellow=jail,19 turn=red
roll 5-2
play 50+7 huff:12
roll 6-1
play 19+7
"""

# What the board shows: each figure's look and its centre on the screen.
FIGURES = """() => [...document.querySelectorAll("#figures > g")].map((figure) => {
    const { e, f } = figure.getScreenCTM();
    return [figure.dataset.look, e, f];
})"""


@pytest.fixture
def view(page, fairboard, tmp_path):
    """Replays a game into a page, opens it, and gives the game as JSON."""

    def open_page(*arguments, status=0):
        flags = ["--json", "--html", "page.html", "--judge", "evaluation"]
        game = json.loads(fairboard("replay", *arguments, *flags, status=status))
        page.emulate_media(reduced_motion="reduce")
        page.goto((tmp_path / "page.html").as_uri())
        return game

    return open_page


def looks(page, layer):
    return page.eval_on_selector_all(f"#{layer} > g", "groups => groups.map((group) => group.dataset.look)")


@pytest.mark.parametrize(
    "game",
    ["parquet", "parquet -r size=8 -r piece-rows=3", "parques --preset traditional -r stopover=on"]
    + [f"parques -r players={arms} -r arms={arms}" for arms in range(5, 9)],
)
def test_every_step_shows_the_engines_position_with_shapes_that_exist(page, view, game):
    steps = view(*game.split(), "0", "--seed", "1", "--max-turns", "50")["steps"]
    shown = page.evaluate(
        """(count) => Array.from({ length: count }, () => {
            document.getElementById("forward").click();
            const shapes = [...document.querySelectorAll("#figures use, #props use")];
            const drawn = shapes.every((shape) => document.getElementById(shape.getAttribute("href").slice(1)));
            return drawn && document.getElementById("position").textContent;
        })""",
        len(steps),
    )
    assert shown == [step["position"] for step in steps]


def test_parquet_figures_stand_where_the_position_says(page, view):
    game = view("parquet", "0", "--seed", "1")
    tiles = [(x, y) for look, x, y in page.evaluate(FIGURES) if look == "tile"]
    (a1_x, a1_y), (_, f6_y) = max(tiles, key=lambda tile: tile[1]), min(tiles, key=lambda tile: tile[1])
    half = (a1_y - f6_y) / 10
    page.keyboard.press("End")
    ranks = [["_"] * 6 for _ in range(6)]
    for look, x, y in page.evaluate(FIGURES):
        right, up = (x - a1_x) / half, (a1_y - y) / half
        if look in ("tile", "blue", "yellow"):
            ranks[5 - round((up - right) / 2)][round((up + right) / 2)] = "." if look == "tile" else look[0]
    assert "/".join(map("".join, ranks)) == game["steps"][-1]["position"].split()[0]
    assert f"{game['winner']}-3" in looks(page, "figures")
    assert f"{game['winner']} wins after {game['turns']} turns" in page.text_content("#caption")


def test_dice_boats_marks_and_huffs_are_shown(page, view, tmp_path):
    (tmp_path / "huff.record").write_text(HUFF)
    view("huff.record")
    page.keyboard.press("ArrowRight")
    assert looks(page, "props") == ["red-throws", "die pips-5", "die pips-2"]
    page.keyboard.press("ArrowRight")
    assert sorted(looks(page, "figures")) == ["boat red", "red mark", "yellow", "yellow"]
    _, x, y = next(figure for figure in page.evaluate(FIGURES) if figure[0] == "red mark")
    square = page.locator("#board text:text-is('12')").evaluate(
        "label => label.previousSibling.getBoundingClientRect()"
    )
    assert square["left"] < x < square["right"] and square["top"] < y < square["bottom"]
    page.keyboard.press("ArrowRight")
    assert page.text_content("#caption") == "yellow huffs red's token on 12"
    assert looks(page, "props") == ["burst"]
    assert "1 in jail" in page.text_content("#seats li")


def test_keys_slider_list_and_links_all_move_through_the_game(page, view, tmp_path):
    (tmp_path / "huff.record").write_text(HUFF)
    view("huff.record")
    presses = [("ArrowLeft", 0), ("n", 3), ("End", 5), ("ArrowRight", 5), ("ArrowUp", 3), ("Home", 0), ("ArrowDown", 3)]
    for key, step in presses:
        page.keyboard.press(key)
        assert page.input_value("#slider") == str(step), key
    page.locator("#slider").fill("1")
    assert page.text_content("#caption") == "red rolls 5 and 2"
    page.click("#log li:has-text('50+7')")
    assert page.text_content("#count") == "Step 2 of 5 · turn 1"
    page.evaluate("location.hash = '#4'")
    page.wait_for_selector("#caption:has-text('yellow rolls')")


def test_play_runs_to_the_end_and_stops(page, view, tmp_path):
    (tmp_path / "huff.record").write_text(HUFF)
    page.clock.install()
    view("huff.record")
    page.keyboard.press("Space")
    page.clock.run_for(10_000)
    assert (page.input_value("#slider"), page.text_content("#play")) == ("5", "Play")


def test_a_failing_scenario_opens_at_its_failure_and_its_text_stays_text(page, view, tmp_path):
    name, comment = "<img src=x onerror=alert(1)>.scenario", "</script><script>alert(2)</script> & <b>more"
    (tmp_path / name).write_text(f"# {comment}\n{HUFF}expect next red\n")
    view(name, status=1)
    assert page.text_content("h1").endswith(name)
    assert page.text_content("#about") == comment
    assert f"{name}:9: " in page.text_content("#failure")
    assert page.input_value("#slider") == "5"


@pytest.mark.parametrize(
    ("width", "height"), [(360, 720), (390, 844), (844, 390), (667, 375), (768, 1024), (1280, 720)]
)
@pytest.mark.parametrize("game", ["parques", "parques -r players=8", "parquet"])
def test_the_board_and_its_controls_fit_the_screen(page, view, game, width, height):
    page.set_viewport_size({"width": width, "height": height})
    view(*game.split(), "0", "--seed", "1", "--max-turns", "5", "--lang", "es")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for part in ("#board", "nav"):
        box = page.locator(part).bounding_box()
        assert box["width"] > 280 and box["y"] >= 0 and box["y"] + box["height"] <= height, part


@pytest.mark.parametrize("players", [4, 6, 8])
def test_the_squares_numbers_can_be_read_on_a_phone(page, view, players):
    page.set_viewport_size({"width": 390, "height": 844})
    view("parques", "0", "--seed", "1", "--max-turns", "5", "-r", f"players={players}")
    pixels = """label => {
        const { a, b } = label.getScreenCTM();
        return parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
    }"""
    label = page.locator("#board text:text-is('12')")
    assert label.evaluate(pixels) >= 9
    square = "label => label.previousSibling.getBoundingClientRect().width"
    whole = label.evaluate(square)
    page.click("#zoom")
    assert label.evaluate(square) > 2 * whole and label.evaluate(pixels) >= 10


def test_a_crowd_is_a_numbered_pile_of_each_colour(page, view, tmp_path):
    position = "red=8,8,8 green=jail,8,8 yellow=jail,jail,8 turn=red"
    (tmp_path / "crowd.record").write_text(f"game parques\nrules players=3 tokens=3\nposition {position}\nroll 2-1\n")
    view("crowd.record")
    assert looks(page, "props") == ["pile-3", "pile-2"]
    boxes = page.eval_on_selector_all("#figures > g", "all => all.map((one) => one.getBoundingClientRect())")
    red, green, yellow = sorted((boxes[index] for index in (0, 4, 8)), key=lambda box: box["x"] + box["y"])
    for one, other in [(red, green), (green, yellow)]:
        assert abs(one["x"] - other["x"]) + abs(one["y"] - other["y"]) >= 0.9 * one["width"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "red moves 33 to 41, capturing 2 yellow tokens on 41"),
        ("es", "el rojo mueve de 33 a 41, y se come 2 fichas del amarillo en la casilla 41"),
    ],
)
def test_a_double_capture_is_worded_as_two(page, view, language, words):
    view("parques", "3", "--seed", "1", "--lang", language)
    page.locator("#slider").fill("235")
    assert page.text_content("#caption") == words
    assert page.get_attribute("html", "lang").startswith(language)


def test_an_unfinished_game_says_so(page, view):
    view("parquet", "0", "--seed", "1", "--max-turns", "3")
    page.keyboard.press("End")
    assert "unfinished after 3 turns" in page.text_content("#caption")


def test_space_plays_whatever_was_clicked_and_the_address_follows(page, view):
    view("parquet", "0", "--seed", "1")
    page.click("#last")
    page.click("#back")
    step = page.input_value("#slider")
    assert page.url.endswith(f"#{step}")
    page.click("#first")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    assert page.text_content("#play") == "Pause"
    page.wait_for_function("Number(location.hash.slice(1)) >= 2")
    page.keyboard.press("Space")
    assert page.text_content("#play") == "Play"
    step = page.input_value("#slider")
    page.reload()
    assert page.input_value("#slider") == step != "0"


def test_the_graphs_end_in_the_result_and_their_marks_lead_to_their_moments(page, view):
    game = view("parques", "3", "--seed", "1")
    page.keyboard.press("End")
    assert page.text_content(f"#seats .{game['winner']} .chance") == "100%"
    assert sorted(page.locator("#seats .chance").all_text_contents()) == ["0%", "0%", "0%", "100%"]
    row = page.locator(f"#seats .{game['winner']}")
    assert re.fullmatch(r"luck [+−]?\d+ · errors \d+", row.locator(".totals").text_content())
    row.locator(".lucky").first.dispatch_event("click")
    assert page.text_content("#caption").startswith(f"{game['winner']} rolls")
    assert page.text_content("#remark").startswith("Lucky roll")
    row.locator(".worst").first.dispatch_event("click")
    assert page.text_content("#caption").startswith(game["winner"])
    assert page.text_content("#remark").startswith("It gives up")


def test_a_model_is_trained_to_judge_a_game_of_some_length(fairboard, tmp_path):
    fairboard("replay", "parques", "0", "--seed", "1", "-r", "players=2", "-r", "tokens=1", "--html", "page.html")
    assert "The judge is a trained model" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("game", ["parquet 2", "parques 3", "parques 1 -r players=8"])
def test_every_mark_is_the_size_of_a_fingertip_and_lies_under_no_other(page, view, game, width):
    page.set_viewport_size({"width": width, "height": 900})
    view(*game.split(), "--seed", "1")
    reached = page.eval_on_selector_all(
        ".graph button",
        """marks => marks.map((mark) => {
            mark.scrollIntoView({ block: "center" });
            const { left, right, top, bottom, width, height } = mark.getBoundingClientRect();
            const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
            return Math.min(width, height) >= 24 && corners.every((corner) => document.elementFromPoint(...corner) === mark);
        })""",
    )
    assert len(reached) >= 4 and all(reached)
