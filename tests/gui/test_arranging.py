"""Whole rows and columns: inserting, sorting, finding and keeping in sight."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.making import measurements, names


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


def test_f6_visits_every_part_of_the_window_and_shift_goes_back(grid):
    visited = []
    for _ in range(6):
        grid.settle().press("F6")
        visited.append(grid.window.focusWidget())
    assert len(set(visited)) == 6
    assert visited[-1] is grid.view
    grid.press("Shift+F6")
    assert grid.window.title.hasFocus()
