"""``cardrules show``, and its page in a real browser."""

import gzip
import io
import json
import os
import re
import shutil
import sys

import pytest
from playing import GAMES

import cardrules
from cardrules import apply, display, hearts, legal_actions, records, why_illegal
from cardrules.cli import main


def played(game, deals=1, **options):
    if game in ("phom", "samloc"):
        options["max_deals"] = deals
    state = cardrules.new_game(game, getattr(cardrules, game).Rules(**options), seed="a secret")
    while len(state.results) < deals:
        state = apply(state, legal_actions(state)[0])
    return state


def record_of(game, deals=1, **meta):
    return json.loads(records.dumps(played(game, deals), meta=meta or None))


def revoke():
    """Return a record whose second deal has a failure to follow suit, and the state before it."""
    state = apply(played("hearts"), "deal")
    while True:
        for card in state.hands[state.turn]:
            violation = why_illegal(state, f"play {card}")
            if violation and violation.code == "must_follow_suit":
                record = json.loads(records.dumps(state))
                record["deals"][-1]["actions"] += [f"{state.turn} play {card}", "0 play 2C"]
                return record, state, violation
        state = apply(state, legal_actions(state)[0])


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    """Run the command on a file with some content, and return its status and complaints."""
    monkeypatch.chdir(tmp_path)

    def run(content, *flags, name="game.json", output="game.html"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / name).write_bytes(data)
        return main(["show", name, "-o", output, *flags]), capsys.readouterr().err

    return run


@pytest.fixture
def written(tmp_path):
    return lambda: (tmp_path / "game.html").read_bytes().decode()


def lines(*games):
    return "\n\n".join(json.dumps(record_of(game)) for game in games).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda record: json.dumps(record, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda record: json.dumps([record]).encode("utf-16"),
        lambda record: gzip.compress(json.dumps(record).encode()),
    ],
)
def test_every_form_of_file_gives_the_same_page(show, written, save):
    record = record_of("samloc")
    assert show(save(record)) == (0, "")
    assert written() == display.html(record) == display.html(json.dumps(record).encode("utf-16"))


def test_it_works_in_a_pipe(monkeypatch, capsysbinary):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines("phom"))))
    assert main(["show", "-", "-o", "-", "--language", "vi"]) == 0
    assert capsysbinary.readouterr().out.decode() == display.html(record_of("phom"), language="vi")


def test_a_record_can_be_picked_from_several(show, written):
    several = lines("samloc", "phom", "terceti")
    status, said = show(several)
    assert (status, "<title>Sâm lốc" in written()) == (0, True)
    assert "first of 3 records" in said
    assert show(several, "--record", "3") == (0, "")
    assert "<title>Terceti" in written()
    assert show(several, "--line", "3") == (0, "")
    assert "<title>Phỏm" in written()
    assert show(several, "--record", "4") == (
        2,
        "cardrules: there is no record 4: game.json has 3\n",
    )
    assert "begins on line 2" in show(several, "--line", "2")[1]


def test_house_rules_apply_to_a_record_that_states_none(show):
    record = json.loads(records.dumps(played("samloc", players=2)))
    del record["rules"]
    assert show(record)[0] != 0
    assert show(record, "--rule", "players=2") == (0, "")


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 2, "the file is empty"),
        (b"[]", 2, "no record"),
        (b"hello", 2, "not JSON"),
        ({"game": "hearts", "deals": []}, 2, "no deal to draw"),
        ({"game": "hearts", "deals": [{"actions": ["0 2C"]}]}, 2, "cards are not all known"),
        ({"game": "hearts", "deals": [{"actions": ["0 2C", "0 3C"]}]}, 1, "not all known"),
        ({"game": "hearts", "deals": [{"hands": ["2C"] * 4, "actions": []}]}, 1, "impossible_deal"),
    ],
)
def test_with_nothing_to_draw_it_says_why_and_keeps_the_old_page(
    show, tmp_path, content, status, cause
):
    (tmp_path / "game.html").write_text("old")
    result = show(content)
    assert (result[0], cause in result[1]) == (status, True), result
    assert (tmp_path / "game.html").read_text() == "old"


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["show", str(tmp_path / "absent.json"), "-o", "-", "--record", "2"]) == 2
    assert "absent.json: cannot read it" in capsys.readouterr().err


def test_html_raises_for_unknown_cards():
    with pytest.raises(records.RecordError, match="not all known"):
        display.html(records.dumps(hearts.new_game(seed=1), seat=0))


def test_the_page_says_when_earlier_deals_are_left_out():
    record = record_of("samloc", 2)
    assert "Earlier deals are not drawn" not in display.html(record)
    del record["seed"]
    del record["deals"][0]["hands"]
    assert "Earlier deals are not drawn" in display.html(record)


def test_a_failure_is_placed_by_the_deal_number_on_the_table():
    record = json.loads(records.dumps(hearts.new_game(seed=1, deal_number=5)))
    record["deals"][0]["actions"] = ["0 play 2C"]
    page = display.html(record)
    assert "Hearts, deal 5" in page
    assert "deal 5, action 1 (0 play 2C)" in page


def test_it_never_writes_over_a_record(show, tmp_path):
    content = lines("samloc")
    assert "the file being read" in show(content, name="game.txt", output="./game.txt")[1]
    (tmp_path / "game.json").write_bytes(content)
    assert "may hold records" in show(content, name="game.txt", output="game.json")[1]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content, content]


@pytest.mark.parametrize("name", ["friday", "index.html"])
@pytest.mark.parametrize(
    "content", [b"notes", b"\n", b"\xff\x00", b'<!doctype html>\n<html lang="en">\ncardrules']
)
def test_it_leaves_any_file_that_is_not_its_page(show, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    status, said = show(lines("samloc"), output=name)
    assert (status, f"{name} is no page" in said) == (2, True)
    assert (tmp_path / name).read_bytes() == content


def test_it_replaces_an_empty_file_and_its_own_page(show, tmp_path):
    (tmp_path / "friday").touch()
    for game, language in ("samloc", "vi"), ("phom", "en"):
        assert show(lines(game), "--language", language, output="friday") == (0, "")
        page = display.html(record_of(game), language=language)
        assert (tmp_path / "friday").read_bytes().decode() == page


def test_a_page_holds_only_the_names_of_meta_unless_asked(show, written):
    names = ["Lan", "Minh", "Chi", "Dũng"]
    record = record_of("hearts", names=names, people=[{"token": "s3cret"}])
    assert show(record) == (0, "")
    assert written() == display.html(record) == display.html(record_of("hearts"), names=names)
    assert ("Dũng" in written(), "s3cret" in written()) == (True, False)
    assert show(record, "--meta") == (0, "")
    assert written() == display.html(record, meta=True)
    assert "s3cret" in written()


def test_a_failed_write_leaves_the_old_page_and_no_litter(show, written, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    show(lines("phom"))
    old = written()
    monkeypatch.setattr(os, "fsync", full_disk)
    assert show(lines("samloc")) == (
        2,
        "cardrules: cannot write game.html: No space left on device\n",
    )
    assert written() == old
    assert sorted(os.listdir(tmp_path)) == ["game.html", "game.json"]


def test_a_ten_deal_page_is_small_and_keeps_the_seed_secret():
    page = display.html(records.dumps(played("hearts", 10, target=1000)))
    assert page.count("<option>") == 10
    assert len(page.encode()) < 200_000
    assert "a secret" not in page


@pytest.mark.parametrize("language", ["en", "vi", "ca"])
def test_a_records_seats_are_used_throughout_unless_names_are_given(language):
    record = {**revoke()[0], "seats": ["North", "East", "South", "West"]}
    page = display.html(record, language=language)
    assert not re.search(r"(seat|nhà|jugador) \d", page)
    assert '"North · ' in page
    assert re.search(r'id="fault".*(North|East|South|West)', page)
    renamed = display.html(record, language=language, names=["Lan", "Minh", "Chi", "Dũng"])
    assert ("Minh" in renamed, "East" in renamed) == (True, False)


def test_a_failure_within_tricks_is_quoted():
    state = hearts.new_game(seed=7, after_pass=True)
    record = json.loads(records.dumps(state))
    record["deals"][0]["tricks"] = ["2C 3D"]
    assert "action 2 (play 3D): seat 2 must follow clubs" in display.html(record)


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        pytest.skip("playwright is not installed")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, show, tmp_path):
    """Open a record's page. It must raise no error, and ask for no other file."""
    page, trouble = browser.new_page(offline=True), []
    address = (tmp_path / "game.html").as_uri()
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == address or trouble.append(request.url))

    def open_page(record, *flags):
        assert show(record, *flags)[0] == 0
        page.goto(address)
        return page

    yield open_page
    page.close()
    assert trouble == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return int(page.inner_text("#count").split("/")[0])


def shows(page, state):
    """Say whether the page has the cards, and the reasons, of the state's own picture."""
    drawn = page.locator("#table title").all_text_contents()
    picture = display.svg(state).replace("&#x27;", "'").replace("&quot;", '"')
    return drawn == [part.split("</title>")[0] for part in picture.split("<title>")[1:]]


@pytest.mark.parametrize("game", GAMES)
def test_keys_step_through_actions_and_deals(visit, game):
    end_of_first, end = played(game), played(game, 2)
    page = visit(record_of(game, 2))
    assert press(page, "ArrowLeft") == 0
    assert press(page, "ArrowRight", "ArrowRight", "ArrowLeft") == 1
    assert press(page, "ArrowDown") == end_of_first.ply + 1
    assert page.inner_text("#said") == "deal 2 is dealt"
    assert press(page, "ArrowLeft", "ArrowLeft") == end_of_first.ply - 1
    assert shows(page, end_of_first.previous)
    assert press(page, "End", "ArrowRight") == end.ply
    assert shows(page, end)
    assert page.locator("#log li").count() == len(end.history) + 1
    assert page.is_hidden("#fault")
    assert press(page, "ArrowUp") == end_of_first.ply + 1
    assert press(page, "Home") == 0


def test_buttons_and_lists_step_too(visit):
    page = visit(record_of("hearts", 2))
    for control, step in [("#last", 113), ("#back", 112), ("#first", 0), ("#forward", 1)]:
        page.click(control)
        assert press(page) == step
    page.select_option("#deal", index=1)
    page.click("#log li:nth-child(4)")
    assert press(page) == 60
    assert press(page, "ArrowRight") == 61


@pytest.mark.parametrize("language", ["en", "vi", "ca"])
def test_the_page_stops_on_an_illegal_action_and_explains(visit, language):
    record, state, violation = revoke()
    page = visit(record, "--language", language)
    assert page.is_hidden("#fault")
    assert page.is_visible("#stops")
    assert press(page, "End", "ArrowRight") == state.ply
    assert page.is_visible("#fault")
    action = record["deals"][-1]["actions"][-2]
    assert f"({action}): {violation.describe(language)}" in page.inner_text("#fault")


@pytest.mark.parametrize("game", GAMES)
def test_on_a_phone_the_table_fits_and_can_be_read(visit, game):
    page = visit(record_of(game, names=["Lan", "W" * 50, "Nguyễn Thị Ánh", "Minh"]))
    page.set_viewport_size({"width": 390, "height": 664})
    measure = """(all) => all.map((e) => e.getBoundingClientRect()).filter((box) => box.width)
        .map((box) => [box.left, box.right, box.height])"""
    for key in ("Home", "End"):
        press(page, key)
        boxes = page.eval_on_selector_all("#table :is(text, svg, .plate, .note)", measure)
        assert all(0 <= left < right <= 390 and height >= 11 for left, right, height in boxes)
        assert len(boxes) >= 4
        assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("game", GAMES)
def test_on_a_phone_the_table_keeps_its_size_and_its_place(visit, game):
    page = visit(record_of(game))
    page.set_viewport_size({"width": 390, "height": 664})
    measured = page.evaluate("""() => steps.map((_, at) => {
        show(at);
        const table = element("table"), { top, bottom } = table.getBoundingClientRect();
        const covered = bottom - document.querySelector("nav").getBoundingClientRect().top;
        return [top, bottom, covered > 0, table.scrollWidth > table.clientWidth, overflows(table)];
    })""")
    assert {tuple(step) for step in measured} == {(*measured[0][:2], False, False, False)}


@pytest.mark.parametrize("key", ["ArrowDown", "PageDown", "Space"])
def test_the_keys_that_scroll_a_page_still_do(visit, key):
    page = visit(record_of("hearts", 2))
    page.set_viewport_size({"width": 390, "height": 664})
    assert press(page, key) == 0
    page.wait_for_function("() => scrollY > 0")
    assert press(page, "Shift+ArrowRight", "ArrowRight") == 58


def test_the_keys_that_move_the_slider_still_do(visit):
    page = visit(record_of("hearts", 2))
    page.focus("#slider")
    assert press(page, "ArrowUp", "ArrowRight", "ArrowUp", "ArrowDown") == 2
    assert 2 < press(page, "PageUp") < 57
    assert press(page, "End") == 113


def test_the_page_ends_a_deal_with_its_winner_and_its_bill(visit):
    names, result = ["Lan", "Minh", "Chi", "Em"], played("samloc").results[-1]
    page = visit(record_of("samloc", names=names))
    assert page.is_hidden("#bill")
    press(page, "End")
    assert f"{names[result.winner]} wins the deal" in page.inner_text("#table")
    assert all(paid.describe(names=names) in page.inner_text("#bill") for paid in result.payments)


@pytest.mark.parametrize("game", GAMES)
def test_on_a_laptop_the_whole_table_is_in_sight(visit, game):
    page = visit(record_of(game))
    page.set_viewport_size({"width": 1366, "height": 650})
    hidden = page.evaluate("""() => steps.map((_, at) => {
        show(at);
        return element("table").scrollHeight - element("table").clientHeight;
    })""")
    assert max(hidden) == 0


def test_meta_and_actions_stay_text(visit):
    markup = "</script><!--<img src=x onerror=alert(1)> $data &amp;"
    names = ["<b>Ánh</b>", "</svg>&", "\ud800\x00", "Bartomeu Amengual"]
    record = record_of("hearts", names=names, **{markup: markup})
    record["deals"][0]["actions"][9] = markup
    page = visit(record, "--meta")
    press(page, "End")
    assert page.locator("img, b").count() == 0
    assert page.locator("#meta > *").all_text_contents()[2:] == [markup, markup]
    assert markup in page.inner_text("#fault")
    assert "<b>Ánh</b> passes" in page.inner_text("#log")
    table = page.text_content("#table")
    for name in ("<b>Ánh</b> (0)", "</svg>& (1)", "\ufffd\ufffd (2)", "Bartomeu Amen… (3)"):
        assert name in table
