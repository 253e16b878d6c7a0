"""Working the window as a user does: by key, menu and button."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QWidget


def press(keys):
    """Sends keys such as "Ctrl+S" to whatever has the focus."""
    QTest.keySequence(QApplication.focusWidget() or QApplication.activeWindow(), QKeySequence(keys))
    QApplication.processEvents()


def write(text):
    for character in text:
        target = QApplication.activePopupWidget() or QApplication.focusWidget()
        QTest.sendKeyEvent(QTest.KeyAction.Click, target, Qt.Key.Key_unknown, character, Qt.KeyboardModifier.NoModifier)
    QApplication.processEvents()


def activate(window):
    """Return the focus to a window. qWaitForWindowActive would not wait while its closed dialog is the active one."""
    window.activateWindow()
    for _ in range(1000):
        QApplication.processEvents()
        if QApplication.activeWindow() is window:
            return
        QTest.qWait(5)
    raise TimeoutError


def choose(box, text):
    """Pick the first entry of a combo box that starts with this text."""
    box.setFocus()
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text, Qt.MatchFlag.MatchStartsWith), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    activate(box.window())
    assert box.currentText().startswith(text)


def select(window, name):
    """Selects the first object with this ID through the browser's filter."""
    activate(window)
    press("Ctrl+L")
    write(name)
    press("Return")
    window.browser.filter.clear()
    assert window.workspace.selection.name == name


def field(window, key):
    """Bring a key's field into view through the form's filter, and return its focused input."""
    press("Ctrl+F")
    write(key)
    press("Return")
    focused = QApplication.focusWidget()
    assert focused.accessibleName() == key
    return focused


def type_value(window, key, text):
    """Replace a key's value and press Enter."""
    field(window, key)
    write(text)
    if popup := QApplication.activePopupWidget():
        popup.hide()
    press("Return")


def named(parent, name):
    """The visible widget with this accessible name."""
    return next(
        widget for widget in parent.findChildren(QWidget) if widget.accessibleName() == name and widget.isVisible()
    )


def click(parent, caption):
    buttons = [button for button in parent.findChildren(QAbstractButton) if button.isVisible()]
    button = next(button for button in buttons if caption in (button.text().replace("&", ""), button.accessibleName()))
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def in_next_dialog(act):
    """Call `act(dialog)` once a modal dialog is up. The list that is returned then holds its result."""
    results = []

    def look(tries=500):
        if dialog := QApplication.activeModalWidget():
            try:
                results.append(act(dialog))
            except BaseException:
                dialog.reject()
                raise
        elif tries:
            QTimer.singleShot(10, lambda: look(tries - 1))

    QTimer.singleShot(0, look)
    return results


def answer(caption):
    """Click this button in the next message box. The list that is returned then holds the box's text."""

    def act(box: QMessageBox):
        text = box.text()
        click(box, caption)
        return text

    return in_next_dialog(act)
