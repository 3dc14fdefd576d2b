"""The explorer, used as a person uses it."""

import json
import time
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import Locator, Page, Route, expect


def square(page: Page, name: str) -> Locator:
    return page.locator(f'.cell[data-key="0:{name}"]')


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def expect_values(page: Page, values: list[str]) -> None:
    """The components' values, and then the sum's."""
    expect(page.locator("#values td:nth-child(3)")).to_have_text(values)


def expect_running(page: Page, count: int) -> None:
    deadline = time.monotonic() + 30
    while page.request.get("api/status").json()["running"] != count:
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def enter(page: Page, text: str) -> None:
    page.locator("#position").fill(text)
    button(page, "Set").click()


def download(page: Page, control: Locator) -> str:
    with page.expect_download() as saved:
        control.click()
    return Path(saved.value.path()).read_text(encoding="utf-8")


def test_an_edit_splits_the_board_and_changes_its_values(page: Page) -> None:
    page.goto("#position=xxoxxxo")
    expect(page.locator("#values tbody tr")).to_have_count(2)
    page.get_by_text("Erase").click()
    square(page, "d1").click()
    expect_values(page, ["↑", "↑", "⇑"])
    expect(page.locator("#values td:nth-child(4)")).to_have_text(["1", "1", "2"])
    expect(square(page, "e1")).to_have_attribute("aria-label", "e1, x, part B")
    page.get_by_text("Paint o").click()
    square(page, "f1").click()
    expect_values(page, ["↑", "↓", "0"])
    button(page, "Undo").click()
    expect_values(page, ["↑", "↑", "⇑"])


def test_every_move_is_marked(page: Page) -> None:
    page.goto("#position=oooxxoxoxxx")
    expect(page.locator("#moves button")).to_have_text(
        ["✗ d1c1", "✗ e1f1", "✓ g1f1", "✓ g1h1", "✓ i1h1"]
    )
    expect(page.locator(".mark.wins")).to_have_count(3)
    page.locator("#movers").get_by_text("o", exact=True).click()
    expect(page.locator("#moves .wins")).to_have_text(["✓ f1e1", "✓ f1g1", "✓ h1g1"])


def test_a_game_against_the_engine_is_played_to_its_end(page: Page) -> None:
    page.goto("#position=3x4")
    page.locator("#engine").select_option("o")
    square(page, "a1").click()
    square(page, "a2").click()
    played = 2
    while True:
        expect(page.locator("#history li")).to_have_count(played)
        expect(page.locator("body")).to_have_attribute("data-analysed", "true")
        if page.locator("#moves button").count() == 0:
            break
        page.locator("#moves button").first.click()
        played += 2
    expect(page.locator("#verdict")).to_have_text("x cannot move, so o wins.")
    button(page, "Undo").click()
    expect(page.locator("#history .ahead")).to_have_count(2)
    expect(page.locator("#verdict")).to_have_text("x to move loses.")


def test_the_keyboard_paints_and_plays(page: Page) -> None:
    page.goto("#position=...")
    square(page, "a1").focus()
    for key in ["x", "ArrowRight", "x", "ArrowRight", "o", "ArrowLeft"]:
        page.keyboard.press(key)
    expect_values(page, ["↑", "↑"])
    for key in ["Enter", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#position")).to_have_value("x.x")
    expect(square(page, "c1")).to_be_focused()


def test_a_long_solve_is_cancelled_or_dropped(page: Page) -> None:
    page.goto("#position=9x9")
    work = page.locator("#moves-work")
    work.get_by_role("button", name="Solve").click()
    expect(work).to_contain_text("Working: ")
    expect(page.locator("#moves .unknown")).to_have_count(144)
    expect_running(page, 1)
    work.get_by_role("button", name="Cancel").click()
    expect(work).to_contain_text("Cancelled")
    expect_running(page, 0)
    work.get_by_role("button", name="Solve").click()
    expect_running(page, 1)
    enter(page, "xo")
    expect_values(page, ["∗", "∗"])
    expect_running(page, 0)


def test_quick_edits_leave_no_job_running(page: Page) -> None:
    page.goto("#position=7x7")
    square(page, "a7").focus()
    for key in "xo" * 30:
        page.keyboard.press(key)
    enter(page, "xxo")
    expect_values(page, ["↑", "↑"])
    expect_running(page, 0)
    expect(page.locator("#error")).to_be_hidden()


def test_a_late_answer_does_not_replace_what_is_typed(page: Page) -> None:
    def type_first(route: Route) -> None:
        page.locator("#position").fill("xxo")
        route.continue_()

    page.route("**/api/board", type_first)
    page.goto("#position=xo")
    expect_values(page, ["∗", "∗"])
    expect(page.locator("#position")).to_have_value("xxo")


def test_a_link_holds_the_position_the_rules_and_the_moves(page: Page) -> None:
    page.goto("")
    page.locator("#rules").select_option("cannibal")
    enter(page, "xxx + cycle(xxo) + {1|-1}")
    page.get_by_role("button", name="0:a1b1").click()
    page.wait_for_url("**moves=**")
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#rules")).to_have_value("cannibal")
    expect(page.locator("#history")).to_have_text("1. 0:a1b1")
    expect(page.locator("#values td:nth-child(3)").first).to_have_text("1")
    expect(page.locator("[name=mover][value=o]")).to_be_checked()


def test_a_pasted_diagram_reads_and_a_fault_keeps_the_board(page: Page) -> None:
    page.goto("")
    enter(page, "Figure 2\n\n2 x o x\n1 o x .\n  a b c\n")
    expect_values(page, ["{⇑∗|∗,↓}"] * 2)
    enter(page, "xox|ox")
    expect(page.locator("#error")).to_contain_text("row 2")
    expect(page.locator("#position")).to_have_value("xox|ox")
    expect(page.locator(".cell")).to_have_count(6)


def test_names_stay_text(page: Page) -> None:
    name = "<img src=x onerror=alert(1)>"
    page.goto("")
    enter(page, f'graph {{ "{name}" [stone=x]; b [stone=o]; "{name}" -- b }}')
    expect(page.locator("#moves button")).to_contain_text(name)
    enter(page, name)
    expect(page.locator("#error")).to_contain_text("<img")
    expect(page.locator("img")).to_have_count(0)


def test_exports(page: Page) -> None:
    page.goto("#position=xxo.xo")
    expect(page.locator("body")).to_have_attribute("data-analysed", "true")
    picture = ElementTree.fromstring(download(page, button(page, "SVG")))
    assert len(picture.findall("{http://www.w3.org/2000/svg}circle")) == 5
    assert r"{\uparrow}" in download(page, button(page, "TikZ"))
    report = json.loads(download(page, page.locator("#export-json")))
    assert (report["value"], report["outcome"]) == ("^*", "N")
    assert [part["position"] for part in report["components"]] == ["xxo", "xo"]
    assert [move["wins"] for move in report["moves"]] == [False, True]
    page.locator("#figure").select_option("tree")
    button(page, "View").click()
    expect(page.locator("dialog img")).to_be_visible()


def test_a_long_form_opens_on_demand(page: Page) -> None:
    page.goto("#position=xoxoxoxoxoxoxo")
    page.get_by_role("button", name="a long form").first.click()
    expect(page.locator("#dialog-body")).to_contain_text("{")
    assert len(download(page, button(page, "Save"))) > 48


def test_a_table_is_solved_browsed_saved_and_opened(page: Page, tmp_path: Path) -> None:
    page.goto("#table=2x3")
    expect(page.locator("#table td")).to_have_text(["P", "N", "N", "N", "N", "P"])
    saved = tmp_path / "table.json"
    saved.write_text(download(page, page.locator("#export-table")))
    assert json.loads(saved.read_text())["entries"][5]["position"] == "oxo|xox"
    page.locator("#table-file").set_input_files(Path(__file__).parent / "../samples/table-v1.json")
    expect(page.locator("#table small").first).to_be_visible()
    page.locator("#table-file").set_input_files(saved)
    page.get_by_role("button", name="2x3: P").click()
    expect(page.locator("#position")).to_have_value("oxo|xox")


def test_san_jego_has_heights_and_scores(page: Page) -> None:
    page.goto("#position=x3o|.x2&rules=san-jego")
    expect(page.locator("#verdict")).to_have_text("x to move wins by 6.")
    square(page, "a2").click()
    square(page, "b2").click()
    expect(page.locator("#position")).to_have_value(".x4|.x2")


def test_a_narrow_screen_needs_no_sideways_scrolling(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("#position=10x10")
    expect(page.locator(".cell")).to_have_count(100)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
