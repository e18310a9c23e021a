"""The icon in each system's format, drawn from the one SVG."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from weighup_resources import ICON


def draw_icon(path: Path, pixels: int) -> Path:
    """As PNG, ICO or ICNS, by the ending of `path`."""
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(pixels, pixels))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not reader.read().save(str(path)):
        raise OSError(f"Could not draw {path}")
    return path
