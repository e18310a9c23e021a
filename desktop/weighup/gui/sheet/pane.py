"""The left of the window: the Candidates and History tabs, with the details strip under them."""

from PySide6.QtWidgets import QTabWidget, QWidget

from weighup.domain.decision import Part
from weighup.domain.notices import Place
from weighup.gui.controller import Controller
from weighup.gui.sheet.commands import Commands
from weighup.gui.sheet.details import Details
from weighup.gui.sheet.finding import FindBar
from weighup.gui.sheet.layout import Slot
from weighup.gui.sheet.model import SheetModel
from weighup.gui.sheet.view import SheetView
from weighup.gui.widgets import column, configured

_IN_SIGHT = 30  # a longer table opens with its best candidates first
_HINTS = {
    "candidates": "Name each candidate and each thing that matters, then fill in the cells: "
    "yes or no, 4/5, £1,250, 35 min, 900-1100, or ? if you do not know.",
    "pros and cons": "Type each reason under “Do it” or under “Don’t”, and press Enter. "
    "Give a reason a weight if it counts for more than the rest.",
    "history": "Past cases and how each turned out. Weighup learns from them what really matters. "
    "Type them here, or choose Decision, then Import a history.",
}


class SheetPane(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.views = {part: SheetView(SheetModel(controller, part)) for part in Part}
        self._finders = {part: FindBar(view) for part, view in self.views.items()}
        self.tabs = configured(QTabWidget(), documentMode=True, accessibleName="Tables")
        self.details = Details(controller, lambda: self.view.setFocus())
        for part, view in self.views.items():
            page = QWidget()
            page.setLayout(column(view, self._finders[part]))
            page.setFocusProxy(view)
            self.tabs.addTab(page, part.capitalize())
            view.moved.connect(self._follow)
        self.setLayout(layout := column(self.tabs, self.details))
        layout.setStretch(0, 1)
        self.tabs.currentChanged.connect(self._follow)
        self.tabs.currentChanged.connect(lambda: self.view.setFocus())
        controller.document.replaced.connect(self._start_afresh)
        self.tabs.tabBarClicked.connect(self.commit)
        controller.commit_wanted.connect(self.commit)
        controller.place_wanted.connect(self.go_to)
        controller.ends_wanted.connect(self._ask_for_ends)
        self._follow()

    @property
    def part(self) -> Part:
        return list(Part)[self.tabs.currentIndex()]

    @property
    def view(self) -> SheetView:
        return self.views[self.part]

    @property
    def finder(self) -> FindBar:
        return self._finders[self.part]

    @property
    def commands(self) -> Commands:
        return Commands(self.view)

    def commit(self) -> None:
        """Store whatever is being typed, as a command must not miss it."""
        self.view.commit()
        self.details.commit()

    def show_part(self, part: Part) -> None:
        self.tabs.setCurrentIndex(list(Part).index(part))

    def go_to(self, place: Place) -> None:
        self.commit()
        self.show_part(place.part)
        self.view.select(self.view.sheet.layout.cell_of(place))
        self.view.setFocus()

    def _ask_for_ends(self, place: Place) -> None:
        self.go_to(place)
        self.details.worst.setFocus()

    def _start_afresh(self) -> None:
        decision = self._controller.document.decision
        if len(decision.candidates) > _IN_SIGHT:
            self.views[Part.CANDIDATES].sheet.sort_by(Slot.SCORE)
        for view in self.views.values():
            view.go_to_start()
        self.show_part(
            Part.HISTORY
            if len(decision.history) and not len(decision.candidates)
            else Part.CANDIDATES
        )
        self.view.setFocus()

    def _follow(self) -> None:
        decision, feature = (
            self._controller.document.decision,
            self.view.sheet.layout.spot(*self.view.anchor).feature,
        )
        self.tabs.setTabText(
            1, f"History ({len(decision.history):,})" if len(decision.history) else "History"
        )
        is_list = decision.pros_and_cons and self.part is Part.CANDIDATES
        is_shown = self.part is Part.CANDIDATES and not is_list
        self.details.show_column(
            feature if is_shown and isinstance(feature, int) else None,
            _HINTS["pros and cons" if is_list else self.part],
        )
