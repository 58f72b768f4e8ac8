"""The site in headless Chromium, loaded from files."""

import json
import os
import random
import re
import shutil
from contextlib import contextmanager
from itertools import combinations

import pytest
from cli.running import PATIENCE, REPOSITORY, run, write
from selenium import webdriver
from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from cgtproof.export.report.strategies import ruleset_json
from cgtproof.kernel.boards import interpreter
from cgtproof.language import read_expression

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
SHIPPED = [
    "numbers/halves",
    "ups/multiples_of_up",
    "stops/exercise_stops",
    "domineering/two_rows",
    "domineering/five_by_five",
    "subtraction/right_takes_over",
    "games_and_numbers/tepid",
    "clobber/one_against_many",
    "push/thirteen_eighths",
    "cram/three_by_three",
    "nimbers/up_star_n",
    "toppling_dominoes/fractions",
    "all_games/transitive",
]
RULESETS = "domineering cram clobber push shove hackenbush toads_and_frogs toppling_dominoes"
# Plays each game on a page against a seeded opponent, and lists whatever goes wrong.
RANDOM_PLAY = """
const data = JSON.parse(document.getElementById("exhibits").textContent);
const strategies = new Strategies(data.strategies);
const same = (a, b) => a.size === b.size && [...a].every(([s, k]) => b.get(s) === k);
const faults = [];
let [seed, games] = [1, 0];
for (const contest of data.points.flatMap((point) => point.contests)) {
  const match = new Match(strategies, contest);
  for (let round = 0; round < 20; round++, games++) {
    let state = match.start;
    for (let moves; (moves = match.moves(state)).length; ) {
      const index = (seed = (seed * 48271) % 2147483647) % moves.length;
      state = match.play(state, index);
      const legal = strategies.moves(moves[index].after, contest.winner);
      if (!legal.some((move) => same(move.after, state.position))) faults.push(contest.game);
    }
  }
}
return [games, faults];
"""
MARKUP = "</script><img src=x onerror=alert(1)><!--&amp;'`${x}"
FOLDER = "<img src=x onerror=alert(1)>'\x1b"
OWN = """
theorem too_many: forall n: nat, n·↑ > *
theorem halfway: forall x: number, x > 0 -> x > ↑
ruleset arrows:
  left  "<&" -> "&<"
  right "&>" -> ">&"
theorem empty: forall X in left(0), X = 5
theorem marked: arrows("<&>") = *
"""
PHONE, DESKTOP = 360, 1280

# Where Chromium is promised, its absence must fail and not skip.
pytestmark = pytest.mark.skipif(
    not (CHROMIUM and DRIVER) and not os.environ.get("CGTPROOF_NEEDS_BROWSER"),
    reason="needs chromium and chromedriver on PATH",
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    write(folder / "own.cgt", OWN)
    run(folder, "check", "own.cgt")
    marked = json.loads((folder / "certificates/own/marked.json").read_text("utf-8"))
    marked |= {"name": MARKUP, "title": f"{MARKUP}\x1b\u202e\u2028"}
    write(folder / FOLDER / "marked.json", json.dumps(marked))
    write(folder / FOLDER / "forged.json", json.dumps({"format": MARKUP}))
    shipped = [REPOSITORY / "certificates" / f"{name}.json" for name in SHIPPED]
    done = run(folder, "report", "certificates", FOLDER, *shipped, "-o", "site")
    assert "17 proved, 1 refuted, 1 rejected" in done.stdout
    return folder


@pytest.fixture(scope="module")
def driver():
    assert CHROMIUM
    assert DRIVER
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    # Given the driver's path, selenium does not look for one to download.
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, page, width=DESKTOP, scheme="light"):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        with self.going_to(page) as address:
            self.driver.get(address)

    @contextmanager
    def going_to(self, page):
        """The driver may return before a page has loaded, so every change of page is awaited."""
        (path,) = self.site.glob(f"{page}.html")
        self.driver.execute_script("document.isLeft = true")
        yield path.as_uri()
        state = "[location.href.split('?')[0], document.readyState, !document.isLeft]"
        # A script fails if its page goes away under it.
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [JavascriptException, TimeoutException])
        wait.until(lambda _: self.value(state) == [path.as_uri(), "complete", True])

    def leave_and_return(self, page, link, other):
        with self.going_to(other):
            self.one(link).click()
        self.back(page)

    def back(self, page):
        with self.going_to(page):
            self.driver.back()
        # A browser restores its form controls just after the page has loaded.
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.one(selector).text

    def type(self, selector, text):
        self.one(selector).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def each(self, selector, expression):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(e => {expression})")

    def finish(self):
        move = "document.querySelector('#moves button')"
        self.driver.execute_script(f"while ({move}) {move}.click()")
        return self.text("#status")


@pytest.fixture
def visitor(driver, folder):
    yield Visitor(driver, folder / "site")
    driver.execute_script("localStorage.clear()")
    assert driver.get_log("browser") == []


def test_the_index_is_searched_by_words_notation_and_verdict(visitor):
    def listed():
        return [link.text for link in visitor.all("li:not([hidden]) a")]

    visitor.open("index")
    assert visitor.text("#found") == "19 of 19"
    visitor.type("#search", "whole HALVES")
    assert listed() == ["halves"]
    visitor.type("#search", "n·^")
    assert listed() == ["too_many", "multiples_of_up"]
    Select(visitor.one("select")).select_by_value("refuted")
    assert listed() == ["too_many"]
    visitor.one("#search").send_keys(Keys.ENTER)
    with visitor.going_to("own-too_many"):
        visitor.press(Keys.ENTER)
    assert visitor.text("h1") == "too_many"


def test_a_game_is_played_and_undone_by_keyboard(visitor):
    visitor.open("numbers-halves")
    start = visitor.text("#position")
    for _ in range(30):
        if visitor.value("document.activeElement.matches('#moves button')"):
            break
        visitor.press(Keys.TAB)
    visitor.press(Keys.ENTER)
    assert re.search(r"Left plays .* \(case 3\)", visitor.text("#status"))
    assert visitor.text(".case.current").startswith("Case 3.")
    while visitor.all("#moves button"):
        visitor.press(Keys.ENTER)
    assert visitor.text("#status").endswith("You have no move, so Left wins.")
    while visitor.one("#undo").is_enabled() and visitor.text("#position") != start:
        visitor.one("#undo").send_keys(Keys.SPACE)
    assert visitor.text("#position") == start


@pytest.mark.parametrize("button", ["#undo", "#restart", "#strategy button"])
@pytest.mark.parametrize("key", [Keys.ENTER, Keys.SPACE], ids=["enter", "space"])
def test_only_a_move_passes_the_focus_to_a_move(visitor, button, key):
    visitor.open("domineering-two_rows")
    if button != "#strategy button":
        visitor.one("#moves button").click()
    visitor.one(button).send_keys(key)
    table = visitor.one("#table").get_attribute("innerHTML")
    visitor.press(key)
    assert visitor.one("#table").get_attribute("innerHTML") == table
    visitor.press(Keys.TAB)
    assert visitor.value("document.activeElement.matches('#table button')")


def test_enter_goes_on_undoing_and_stops_at_either_end(visitor):
    visitor.open("domineering-five_by_five")
    start, end = visitor.text("#status"), visitor.finish()
    visitor.press(Keys.ENTER)
    assert visitor.text("#status") == end
    visitor.one("#undo").send_keys(Keys.ENTER)
    assert visitor.one("#undo").is_enabled()
    visitor.press(*[Keys.ENTER] * 12)
    assert visitor.text("#status") == start


def test_after_back_the_menu_names_the_game_that_is_shown(visitor):
    visitor.open("numbers-halves")
    visitor.one("#contest option:not(:checked)").click()
    visitor.leave_and_return("numbers-halves", "nav a", "index")
    winner = Select(visitor.one("#contest")).first_selected_option.text.split(",")[0]
    assert visitor.finish().endswith(f"so {winner} wins.")


def test_after_back_the_values_are_those_of_the_game_that_is_shown(visitor):
    visitor.open("ups-multiples_of_up")
    visitor.type("#values input", "4")
    visitor.leave_and_return("ups-multiples_of_up", "nav a", "index")
    value = visitor.one("#values input").get_property("value")
    assert visitor.text(".chips [aria-pressed=true]") == value
    assert f"{value}·↑" in visitor.text("#instance")


def test_after_back_the_index_agrees_with_its_search_and_theme(visitor):
    visitor.open("index")
    visitor.type("#search", "n·^")
    Select(visitor.one("select")).select_by_value("refuted")
    with visitor.going_to("own-too_many"):
        visitor.one("li:not([hidden]) a").click()
    visitor.one("#theme").click()
    visitor.back("index")
    assert visitor.each("#search, select", "e.value") == ["n·^", "refuted"]
    assert visitor.each("li:not([hidden]) a", "e.textContent") == ["too_many"]
    assert visitor.text("#found") == "1 of 19"
    assert visitor.value("document.documentElement.dataset.theme") == "dark"
    assert visitor.one("#theme").get_attribute("aria-pressed") == "true"


def test_a_theorem_that_says_nothing_is_marked_in_the_index_and_on_its_page(visitor):
    visitor.open("index")
    visitor.type("#search", "says nothing")
    assert visitor.each("li:not([hidden]) a", "e.textContent") == ["empty"]
    note = visitor.text("li .notice")
    visitor.open("own-empty")
    assert note.endswith("says nothing.")
    assert note in visitor.text("#proof")


def test_values_are_typed_or_chosen(visitor):
    visitor.open("ups-multiples_of_up")
    visitor.type("#values input", "4")
    assert "4·↑" in visitor.text("#position")
    assert visitor.finish().endswith("so Right wins.")
    visitor.all(".chips button")[2].click()
    assert visitor.one("#values input").get_property("value") == "3"
    assert visitor.text("#trees figcaption") == "3·↑"
    visitor.type("#values input", "400")
    assert visitor.text("#stage pre").endswith("multiples_of_up.json n=400")
    assert not visitor.one("#trees").is_displayed()
    visitor.open("own-halfway")
    for spelling in ("0.5", "½", " 2/4"):
        visitor.type("#values input", spelling)
        assert visitor.text("#instance") == "Here the claim is 1/2 > ↑."


def test_a_refutation_is_played_at_its_counterexample(visitor):
    visitor.open("own-too_many")
    assert visitor.text(".badge") == "refuted"
    assert "This is false at n = 0" in visitor.text("#proof")
    assert visitor.finish().endswith("wins.")


@pytest.mark.parametrize("name", [*SHIPPED, "own/too_many", "own/halfway", "own/marked"])
def test_random_play_ends_with_the_winner_that_the_theorem_names(visitor, name):
    visitor.open(name.replace("/", "-"))
    games, faults = visitor.driver.execute_script(RANDOM_PLAY)
    assert games >= 20
    assert faults == []


@pytest.mark.parametrize("name", RULESETS.split())
def test_the_pages_moves_and_parts_are_the_kernels(visitor, name):
    term, generator = read_expression(f'{name}("")').term.args[0], random.Random(name)
    rules, boards = interpreter(term), []
    for _ in range(100):
        rows, columns = generator.randint(1, 1 + 3 * rules.ties_rows), generator.randint(1, 7)
        boards += [
            "|".join("".join(generator.choices(rules.cells, k=columns)) for _ in range(rows))
        ]
    visitor.open("index")
    script = """const rules = new Ruleset(arguments[0], 0);
        return arguments[1].map((b) => [0, 1].map((player) => rules.options(b, player)).concat(
            [rules.parts(b).map((part) => [...rules.standard(part).atoms][0])]))"""
    found = visitor.driver.execute_script(script, ruleset_json(term), boards)
    for board, (left, right, parts) in zip(boards, found, strict=True):
        assert [left, right] == [rules.options(board, player) for player in (0, 1)]
        standard = [rules.standard(part) for part in rules.parts(board)]
        assert sorted(parts) == sorted([f"{'=' * (not s)}0:{p}", s or 1] for p, s in standard)


def test_a_board_is_played_by_its_cells_to_the_end(visitor):
    visitor.open("domineering-five_by_five")
    assert len(visitor.all("#position button")) == 25
    visitor.one("#position [aria-label=a1]").click()
    assert visitor.text("#status").startswith("Right plays at a1, b1.\nLeft plays at ")
    visitor.one("#undo").click()
    visitor.one("#position [aria-label=c3]").click()
    assert visitor.each("#position button", "e.ariaLabel") == ["b3", "c3", "d3"]
    visitor.press(Keys.ARROW_LEFT, Keys.ENTER)
    assert visitor.text("#status").startswith("Right plays at c3, d3.")
    for _ in range(24):
        visitor.press(Keys.ENTER)
    assert visitor.text("#status").endswith("You have no move, so Left wins.")


def test_a_phone_shows_both_last_moves_and_the_board_at_once(visitor):
    visitor.open("domineering-five_by_five", PHONE)
    visitor.one("#position [aria-label=a1]").click()
    status, board = visitor.each("#status, #position", "e.getBoundingClientRect()")
    assert board["bottom"] - status["top"] < 600
    assert [len(visitor.all(f"#position .last.{side}")) for side in ("left", "right")] == [2, 2]


def test_the_address_holds_the_values_and_the_moves(visitor):
    def state():
        return visitor.one("#values input").get_property("value"), visitor.text("#position")

    def wait_for(wanted):
        WebDriverWait(visitor.driver, PATIENCE, 0.05).until(lambda _: state() == wanted)

    visitor.open("ups-multiples_of_up")
    visitor.type("#values input", "5")
    start = state()
    visitor.one("#moves button").click()
    later, address = state(), visitor.driver.current_url
    assert later != start
    visitor.driver.back()
    wait_for(start)
    visitor.open("index")
    visitor.driver.get(address)
    wait_for(later)
    visitor.driver.get(f"{address}.999.x")
    wait_for(later)


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("x", "it is not a number"),
        ("1/2", "it is not an integer"),
        ("0", "the theorem needs n ≥ 1"),
    ],
)
def test_a_value_that_does_not_fit_says_so(visitor, value, reason):
    visitor.open("ups-multiples_of_up")
    visitor.type("#values input", value)
    assert reason in visitor.text("#stage")


@pytest.mark.parametrize(
    ("typed", "name"),
    [("½", "halves"), ("∀ ∗", "too_many"), ("5x5", "five_by_five"), ("5×5", "five_by_five")],
)
def test_search_finds_what_the_language_accepts(visitor, typed, name):
    visitor.open("index")
    visitor.type("#search", typed)
    assert name in visitor.each("li:not([hidden]) a", "e.textContent")
    assert visitor.all("li[hidden]")


def test_back_from_a_folded_lemma_returns_to_the_line_that_was_left(visitor):
    visitor.open("games_and_numbers-tepid", PHONE)
    link = [a for a in visitor.all("#proof a[href^='#step']") if a.is_displayed()][-1]

    def top():
        return visitor.driver.execute_script(
            "return arguments[0].getBoundingClientRect().top", link
        )

    visitor.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
    before = top()
    link.click()
    assert visitor.one(":target").is_displayed()
    visitor.driver.back()
    WebDriverWait(visitor.driver, PATIENCE, 0.05).until(lambda _: abs(top() - before) < 2)


def test_trees_slant_the_textbook_way_and_do_not_overlap(visitor):
    visitor.open("domineering-two_rows")
    slant = "e.x2.baseVal.value - e.x1.baseVal.value"
    assert max(visitor.each("line.left", slant)) < 0 < min(visitor.each("line.right", slant))
    boxes = visitor.each(".node", "e.getBoundingClientRect()")
    assert len(boxes) > 30
    for pair in combinations(boxes, 2):
        assert any(a["left"] > b["right"] or a["top"] > b["bottom"] for a, b in (pair, pair[::-1]))
    assert len(visitor.all("#position .board i")) == 6
    visitor.one("#strategy button").click()
    assert visitor.one("#undo").is_enabled()


def test_stops_are_on_a_number_line(visitor):
    visitor.open("stops-exercise_stops")
    right, left = visitor.all(".number-line g text")
    assert (right.text, left.text) == ("RS = -3", "LS = 2")
    assert right.rect["x"] < left.rect["x"]


def test_a_link_unfolds_its_case_and_bookkeeping_is_optional(visitor):
    visitor.open("domineering-two_rows")
    assert not visitor.one("#case-2").is_displayed()
    visitor.one("#case-1 a[href='#case-2']").click()
    assert visitor.text("#case-2").startswith("Case 2.")
    visitor.open("subtraction-right_takes_over")
    assert visitor.one(".routine").value_of_css_property("display") == "none"
    visitor.one("#bookkeeping").click()
    assert visitor.one(".routine").value_of_css_property("display") == "block"


def test_the_theme_follows_the_system_until_one_is_chosen(visitor):
    def is_dark():
        colour = visitor.one("body").value_of_css_property("background-color")
        return int(re.findall(r"\d+", colour)[0]) < 128

    visitor.open("index", scheme="dark")
    assert is_dark()
    visitor.open("index")
    assert not is_dark()
    visitor.one("#theme").click()
    with visitor.going_to("index"):
        visitor.driver.refresh()
    assert is_dark()


def test_every_page_fits_a_phone_and_loads_only_its_neighbours(visitor):
    for path in visitor.site.glob("*.html"):
        visitor.open(path.stem, PHONE)
        assert visitor.value("document.documentElement.scrollWidth") == PHONE, path.name
        sources = visitor.each("[src], [href]", "e.src || e.href")
        assert all(source.startswith(visitor.site.as_uri()) for source in sources)


def test_users_text_stays_text(visitor):
    for page in ("index", "_img*-forged", "_img*-marked"):
        visitor.open(page)
        assert not visitor.all("img")
        assert FOLDER.replace("\x1b", "\ufffd") in visitor.text("body")
        assert not re.search("[\x1b\u202e\u2028]", visitor.driver.page_source)
    assert visitor.text("h1") == MARKUP
    assert visitor.text(".title") == MARKUP + "\ufffd" * 3
    assert visitor.driver.title == f"{MARKUP} · cgtproof"
    cells = [cell.get_attribute("data-cell") for cell in visitor.all("#position i")]
    assert cells == list("<&>")
    assert visitor.finish().endswith("wins.")
