"""Replaces PyInstaller's hook, so that an unwanted plugin never brings in what it links."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from shipping.contents import is_wanted_plugin

hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in plugins if is_wanted_plugin(source)]
