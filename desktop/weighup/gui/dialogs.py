"""The few questions that must interrupt."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from weighup.gui.widgets import column, configured, label


def ask(parent: QWidget | None, question: str, detail: str, *choices: str) -> str:
    """The choice that was made. The first is the default, and Escape gives the last."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Weighup", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.ActionRole) for choice in choices]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return next(
        (
            choice
            for choice, each in zip(choices, buttons, strict=True)
            if each is box.clickedButton()
        ),
        choices[-1],
    )


def tell(parent: QWidget | None, message: str, detail: str = "") -> None:
    ask(parent, message, detail, "OK")


def confirmed(parent: QWidget, title: str, *content: QWidget | QLayout | str) -> bool:
    """Show some fields with OK and Cancel. They can be read until control returns to Qt."""
    dialog = configured(QDialog(parent), windowTitle=title, minimumWidth=380)
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
    )
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(
        column(
            *(label(item, wraps=True) if isinstance(item, str) else item for item in content),
            buttons,
            margin=14,
        )
    )
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    field = configured(QLineEdit(text), accessibleName=title)
    return field.text() if confirmed(parent, title, prompt, field) else None


def ask_note(parent: QWidget, prompt: str, text: str) -> str | None:
    field = configured(QPlainTextEdit(text), tabChangesFocus=True, accessibleName="Note")
    return field.toPlainText().strip() if confirmed(parent, "Note", prompt, field) else None


def choose_file(
    parent: QWidget, title: str, folder: Path, suffixes: tuple[str, ...]
) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder), f"Spreadsheets ({patterns});;All files (*)"
    )
    return Path(name) if name else None


def choose_name(parent: QWidget, title: str, suggestion: Path) -> Path | None:
    """A name that ends as `suggestion` does."""
    suffix = suggestion.suffix
    dialog = QFileDialog(parent, title, str(suggestion), f"{suffix[1:].upper()} files (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() == suffix:
        return path
    # The dialog asked about replacing the name as typed, which is not the one that will be written.
    path = path.with_name(path.name + suffix)
    return choose_name(parent, title, path) if path.exists() else path
