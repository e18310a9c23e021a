"""The manual, shown from the very files that are in docs/."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from weighup.gui.widgets import configured, row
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
