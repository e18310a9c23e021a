"""Excel's habits. Cells are (row, column); candidates start in column 3."""

import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.making import flats, jobs, measurements, names, table
from weighup.domain.decision import Kind


@pytest.fixture
def grid(driver):
    return driver.load(flats())


def test_typing_replaces_f2_edits_and_escape_cancels(grid):
    grid.type("£900\n")
    grid.press("Up", "F2", "Left", "Backspace")
    grid.type("5\t")
    grid.type("oops")
    grid.press("Esc")
    assert grid.cells()[1][3:5] == ["£950", "£1,100"]
    assert grid.view.anchor == (1, 4)
    assert grid.document.undo_stack.count() == 2


def test_an_arrow_stores_what_was_typed_and_enter_returns_from_a_run_of_tabs(grid):
    grid.type("1\t2\t3\n4")
    grid.press("Right")
    assert [row[3:6] for row in grid.cells()[1:3]] == [["1", "2", "3"], ["4", "35 min", "1 h"]]
    assert grid.view.anchor == (2, 4)


def test_what_is_being_typed_never_lands_on_another_candidate(grid):
    grid.type("£9,000")
    grid.press("Ctrl+Shift+B", "Return")
    assert grid.decision.candidates.columns[0].shown() == ["£9,000", "£1,100", "£990", "£1,650"]
    grid.press("Ctrl+K")
    before = grid.decision
    grid.type("oops")
    grid.click("Undo")
    grid.press("Return")
    assert grid.decision is before


def test_control_enter_fills_the_selection(grid):
    grid.press("Shift+Right")
    grid.type("£1")
    grid.press("Ctrl+Return")
    assert grid.cells()[1][3:6] == ["£1", "£1", "£990"]


def test_arithmetic_shows_its_result_and_is_edited_as_typed(grid):
    grid.type("=1100+99\n")
    assert grid.cells()[1][3] == "£1,199"
    assert grid.view.sheet.index(1, 3).data(Qt.ItemDataRole.EditRole) == "=1100+99"


def test_a_copied_rating_cannot_become_a_date(grid):
    grid.click_cell(5, 3)
    grid.press("Ctrl+C")
    assert QApplication.clipboard().text() == "4 of 5\n"


def test_control_and_an_arrow_jump_over_filled_cells_and_gaps(driver):
    driver.load(table([1, 2, 3, "", "", 6], [1] * 6))
    stops = []
    for key in "Down", "Down", "Up", "Up", "Right":
        driver.press(f"Ctrl+{key}")
        stops.append(driver.view.anchor)
    assert stops == [(3, 3), (6, 3), (3, 3), (0, 3), (0, 4)]


def test_a_range_is_cleared_or_filled_down_in_one_named_step(grid):
    grid.press("Shift+Right", "Shift+Down", "Ctrl+D")
    assert grid.cells()[2][3:5] == ["£1,250", "£1,100"]
    grid.press("Del")
    assert [row[3:6] for row in grid.cells()[1:3]] == [["", "", "£990"], ["", "", "1 h"]]
    assert grid.window.menus.actions["Undo"].text() == "&Undo Clear"
    grid.press("Ctrl+Z", "Ctrl+Z")
    assert grid.decision == flats()
    grid.press("Ctrl+Y")
    assert grid.cells()[2][3] == "£1,250"


def test_space_turns_a_yes_or_a_direction_round(grid):
    grid.click_cell(4, 3)
    grid.press("Space")
    grid.click_cell(1, 1)
    grid.press("Space")
    assert (grid.cells()[4][3], grid.cells()[1][1]) == ("no", "higher")


def test_copying_gives_tab_separated_text_and_a_paste_grows_the_table(grid):
    grid.click_cell(2, 4, Qt.KeyboardModifier.ShiftModifier)
    grid.press("Ctrl+C")
    assert QApplication.clipboard().text() == "£1,250\t£1,100\n20 min\t35 min\n"
    QApplication.clipboard().setText('1\t2\r\n"3\n4"\t5,5\r\n')
    grid.click_cell(5, 6)
    grid.press("Ctrl+V")
    assert [row[6:8] for row in grid.cells()[5:7]] == [["1", "2"], ["3\n4", "5,5"]]
    grid.press("Ctrl+Z")
    assert grid.decision == flats()


def test_a_pasted_row_of_name_and_values_passes_over_the_settings(grid):
    QApplication.clipboard().setText("Pets\tyes\tno\tyes\tno")
    grid.click_cell(6, 0)
    grid.press("Ctrl+V")
    assert grid.cells()[6][:7] == ["Pets", "yes", "1", "yes", "no", "yes", "no"]


@pytest.mark.parametrize(
    "text",
    [
        "| Flat | Rent |\n|---|---|\n| Elm | 900 |\n| Oak | 1200 |",
        "Flat\tRent\nElm\t900\nOak\t1200\n",
    ],
)
def test_a_table_pasted_into_a_blank_decision_is_imported(driver, text):
    QApplication.clipboard().setText(text)
    with driver.answering("\n"):
        driver.press("Ctrl+V")
    assert names(driver.decision) == (["Elm", "Oak"], ["Rent"])
    driver.press("Ctrl+Z")
    assert driver.document.is_blank


def test_all_that_is_copied_can_be_pasted_back(driver):
    driver.load(jobs().stating(weights={"Higher pay": 3}))
    driver.press("Ctrl+A", "Ctrl+C")
    before = driver.cells()
    driver.press("Ctrl+V")
    assert driver.cells() == before
    driver.document.undo_stack.setClean()
    driver.press("Ctrl+N")
    with driver.answering("\n"):
        driver.press("Ctrl+V")
    assert driver.cells() == before


def test_candidates_and_characteristics_from_the_keyboard(grid):
    grid.press("Ctrl+J", "Ctrl+L", "Ctrl+E", "Ctrl+I")
    grid.type("Mews\n")
    assert names(grid.decision)[0][:3] == ["Canal St (2)", "Mews", "Canal St"]
    assert grid.cells()[-1][5] == "set aside"
    grid.press("Ctrl+K", "Ctrl+Shift+J", "Ctrl+Shift+R")
    grid.type("Deposit\n")
    grid.press("Ctrl+Shift+L", "Down", "Ctrl+Shift+K")
    assert names(grid.decision)[1] == ["Deposit", "Commute", "Rent (2)", "Balcony", "Quiet"]
    assert "Mews" not in grid.decision.candidates.names


def test_control_and_plus_or_minus_insert_and_delete_a_row_or_a_selected_column(grid):
    grid.press("Down", "Ctrl+-", "Ctrl++")
    grid.type("Seats\t3\t4\n")
    assert [row[0] for row in grid.cells()[1:4]] == ["Rent", "Seats", "Size"]
    assert grid.cells()[2][2:5] == ["1", "3", "4"]
    grid.click_cell(1, 4)
    grid.press("Ctrl+Space", "Ctrl+-")
    assert names(grid.decision)[0] == ["Canal St", "Park View", "The Quay"]


@pytest.mark.parametrize("is_typing", [False, True])
def test_a_control_key_with_no_command_types_nothing(grid, is_typing):
    grid.type("£1" if is_typing else "")
    QTest.sendKeyEvent(
        QTest.KeyAction.Click,
        grid.window.focusWidget(),
        Qt.Key.Key_Semicolon,
        ";",
        Qt.KeyboardModifier.ControlModifier,
    )
    grid.press("Return")
    assert grid.cells()[1][3] == ("£1" if is_typing else "£1,250")


def test_the_context_menu_has_them_too(grid):
    grid.view.customContextMenuRequested.emit(QPoint(300, 40))
    menu = QApplication.activePopupWidget()
    [inner] = [action.menu() for action in menu.actions() if action.text() == "Candidate"]
    inner.actions()[1].trigger()
    menu.close()
    assert "Canal St" not in grid.decision.candidates.names


def test_swapping_keeps_the_cursor_on_its_cell(grid):
    before = grid.cells()
    grid.press("Right", "Ctrl+T")
    assert grid.cells() == [list(column) for column in zip(*before, strict=True)]
    grid.type("£1\n")
    assert grid.decision.candidates.columns[0].text(1) == "£1"


def test_sorting_changes_the_view_alone_and_edits_reach_the_right_candidate(grid):
    grid.press("Ctrl+B")
    assert grid.cells()[0][3:7] == ["Park View", "Hill Rd", "Canal St", "The Quay"]
    assert not grid.document.is_modified
    grid.type("£500\n")
    assert grid.decision.candidates.columns[0].text(2) == "£500"
    grid.press("Ctrl+K", "Ctrl+Shift+B")
    assert grid.cells()[0][3:6] == ["Canal St", "Hill Rd", "The Quay"]


def test_in_a_sorted_view_new_candidates_appear_at_the_cursor(grid):
    grid.press("Ctrl+B", "Right", "Ctrl+J", "Ctrl+I")
    grid.type("Mews\n")
    assert grid.cells()[0][3:8] == ["Park View", "Mews", "Hill Rd", "Hill Rd (2)", "Canal St"]


def test_a_view_sorted_by_score_follows_a_must_have_but_not_a_value(grid):
    grid.press("Ctrl+Shift+B")
    grid.type("£1,490\t£700\n")
    assert grid.cells()[0][3] == "Canal St" and grid.controller.ranking.leader == 1
    grid.press("Up", "F4")
    grid.type("at most £1,000\n")
    assert grid.cells()[0][3:5] == ["Hill Rd", "Park View"]


def test_find_steps_through_the_matches(grid):
    grid.press("Ctrl+F")
    grid.type("MIN\n\n")
    assert grid.view.anchor == (2, 4)
    grid.press("Esc")
    assert grid.view.hasFocus()


def test_a_note_stays_with_its_cell_and_is_never_markup(grid):
    def write(dialog):
        grid.type("<b>bills</b> too")
        grid.click("OK", dialog)

    with grid.answering(write):
        grid.press("Shift+F2")
    grid.type("£1,300\n")
    assert "&lt;b&gt;bills&lt;/b&gt; too" in grid.view.sheet.index(1, 3).data(
        Qt.ItemDataRole.ToolTipRole
    )
    assert (
        grid.view.sheet.index(1, 3).data(Qt.ItemDataRole.AccessibleTextRole)
        == "Canal St, Rent, £1,300"
    )


def test_a_bad_weight_gets_a_notice_and_changes_nothing(grid):
    grid.click_cell(1, 2)
    grid.type("lots\n")
    assert "“lots” is not a weight" in grid.notices
    assert grid.decision == flats()


def test_a_notice_leads_to_its_cell_and_one_click_settles_a_stray_word(grid):
    grid.click_cell(2, 4)
    grid.type("ages\n")
    grid.follow(grid.window.sheets.notices, "Show")
    assert grid.view.anchor == (2, 4)
    grid.follow(grid.window.sheets.notices, "Worst")
    assert grid.controller.ranking.column_shares(1)[1] == 0
    assert "ages" not in grid.notices


def test_notices_take_no_room_until_there_are_some_and_fold_when_there_are_many(driver):
    notices = driver.window.sheets.notices
    driver.load(table([1, 0], [0, 1]))
    assert not notices.isVisible()
    rows = [[n] * 12 for n in range(40)]
    driver.load(table(*rows, ["oops"] * 12, across=False))
    assert notices.verticalScrollBar().maximum() == 0
    shown = driver.notices.count("oops")
    assert 2 < shown < 12
    driver.follow(notices, "more")
    assert driver.notices.count("oops") == 12
    driver.follow(notices, "Show fewer")
    assert driver.notices.count("oops") == shown


def test_a_guessed_direction_is_marked_until_it_is_confirmed(driver):
    driver.load(table([900], [1200], columns=["Rent"]))
    assert driver.cells()[1][1] == "lower?"
    driver.follow(driver.window.sheets.notices, "That’s right")
    assert driver.cells()[1][1] == "lower"


def test_ends_must_haves_and_kinds_are_set_under_the_grid(grid):
    details = grid.window.sheets.details
    grid.press("Down", "F4")
    grid.type("under 1 h\n")
    assert grid.cells()[-1][5] == "out"
    details.worst.setFocus()
    grid.type("2 h\n")
    assert grid.controller.ranking.scales[1].worst == 120
    grid.choose(details.kind, "choice")
    assert grid.decision.characteristics[1].kind is Kind.CHOICE


def test_the_words_of_a_choice_are_given_points(driver):
    def give(dialog):
        driver.type("1\t0.25\n")

    driver.load(table(["Garage"], ["Street"]))
    with driver.answering(give):
        driver.click("Points for words…")
    assert driver.cells()[-1][3:5] == ["1", "0.25"]


def test_names_settings_and_scores_stay_in_view_while_scrolling(driver):
    driver.load(measurements([[n + k for k in range(30)] for n in range(200)], across=False))
    driver.press("PgDown", "PgDown", *["Right"] * 14)
    view, model = driver.view, driver.view.sheet
    row, column = view.anchor
    assert view.verticalScrollBar().value() > 0 < view.horizontalScrollBar().value()
    for cell in (
        (0, column),
        (1, column),
        (2, column),
        (row, 0),
        (row, model.columnCount() - 1),
        (row, column),
    ):
        rect = view.visualRect(model.index(*cell))
        assert view.viewport().rect().contains(rect)
        assert view.indexAt(rect.center()) == model.index(*cell)


def test_a_column_is_widened_by_dragging_its_edge(grid):
    rect, left = grid.view.visualRect(grid.view.sheet.index(0, 3)), Qt.MouseButton.LeftButton
    QTest.mousePress(grid.view.viewport(), left, pos=QPoint(rect.right(), 10))
    QTest.mouseMove(grid.view.viewport(), QPoint(rect.right() + 41, 10))
    QTest.mouseRelease(grid.view.viewport(), left)
    grid.type("1\n")
    assert grid.view.columnWidth(3) == rect.width() + 40


def test_numbers_follow_the_locale(driver):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        driver.press("Ctrl+N")
    finally:
        QLocale.setDefault(QLocale.c())
    driver.type("A\tB\nSize\t1.250\t990\n")
    driver.click_cell(1, 2)
    driver.type("1,5\n")
    assert driver.cells()[-1][3:5] == ["1,5", "0"]


def test_f6_visits_every_part_of_the_window_and_shift_goes_back(grid):
    visited = []
    for _ in range(6):
        grid.settle().press("F6")
        visited.append(grid.window.focusWidget())
    assert len(set(visited)) == 6
    assert visited[-1] is grid.view
    grid.press("Shift+F6")
    assert grid.window.title.hasFocus()
