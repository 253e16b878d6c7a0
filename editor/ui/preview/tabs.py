"""The flat tab bar that the preview uses for its pages, views and charts."""

from PySide6.QtWidgets import QTabBar


def flat_tabs(name: str, *titles: str) -> QTabBar:
    tabs = QTabBar()
    tabs.setAccessibleName(name)
    tabs.setDocumentMode(True)
    tabs.setExpanding(False)
    tabs.setDrawBase(False)
    for title in titles:
        tabs.addTab(title)
    return tabs
