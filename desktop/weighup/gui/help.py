"""The manual, shown from the very files that are in docs/; and the About box."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QMessageBox, QTextBrowser, QWidget

from weighup.gui.widgets import configured, row
from weighup.version import __version__
from weighup_resources import MANUAL

_PICTURE_WIDTH = 680


def _pages() -> dict[str, str]:
    """Each page's title and file, in the order of the manual's own contents."""
    contents = (MANUAL / "index.md").read_text("utf-8")
    return dict(re.findall(r"\[([^\]]+)\]\(([\w-]+\.md)\)", contents))


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return None
        image = QImage(str(MANUAL / QUrl(name).path()))
        image.setDevicePixelRatio(max(image.width() / _PICTURE_WIDTH, 1))
        return image


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window, windowTitle="Weighup manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = list((pages := _pages()).values())
        self.contents = configured(QListWidget(), accessibleName="Contents", maximumWidth=200)
        self.page = configured(_Page(), accessibleName="Page", openLinks=False)
        self.page.document().setDocumentMargin(16)
        self.contents.addItems(list(pages))
        self.contents.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self.setLayout(row(self.contents, self.page, margin=8))
        self.contents.setCurrentRow(0)
        self.resize(980, 640)

    def _show(self, position: int) -> None:
        self.page.setMarkdown((MANUAL / self._files[position]).read_text("utf-8"))

    def _follow(self, link: QUrl) -> None:
        if link.path() in self._files:
            self.contents.setCurrentRow(self._files.index(link.path()))


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About Weighup",
        f"<h3>Weighup {__version__}</h3><p>Which one? Why? How sure? What would change it?</p>"
        "<p>It works offline, and nothing leaves this computer.</p>"
        "<p>The methods follow Benjamin Franklin’s letter of 1772, Chris Stucchio’s article on "
        "pro/con lists, and Vincent Granville’s jackknife regression.</p>"
        "<p>Built with Qt and PySide6 (LGPL 3), pyqtgraph, NumPy, pandas, calamine, openpyxl and "
        "XlsxWriter. An installed copy carries their licence notices.</p>",
    )
