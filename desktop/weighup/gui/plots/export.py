"""Plots as pictures, for the clipboard, a file or the report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from weighup.domain.errors import WeighupError
from weighup.files.safety import replacing
from weighup.gui import dialogs
from weighup.gui.settings import usual_folder

if TYPE_CHECKING:
    from weighup.gui.plots.plot import Plot

_PNG: Any = "PNG"  # the stubs ask for bytes, which PySide then refuses


def picture(plots: Sequence[Plot], scale: float = 2) -> QImage:
    """The plots one above another, with their keys."""
    size = QSize(max(plot.width() for plot in plots), sum(plot.height() for plot in plots))
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(plots[0].colours.paper)
    with QPainter(image) as painter:
        top = 0
        for plot in plots:
            plot.render(painter, QPoint(0, top), renderFlags=QWidget.RenderFlag.DrawChildren)
            top += plot.height()
    return image


def copy_plots(plots: Sequence[Plot]) -> None:
    QApplication.clipboard().setImage(picture(plots))


def save_plots(plots: Sequence[Plot]) -> None:
    suggestion = usual_folder() / f"{plots[0].accessibleName()}.png"
    if not (path := dialogs.choose_name(plots[0], "Save plot", suggestion)):
        return
    try:
        with replacing(path) as draft:
            if not picture(plots).save(str(draft), _PNG):
                raise OSError("the picture could not be written")
    except WeighupError as error:
        dialogs.tell(plots[0], str(error))
