"""The system's notifications."""

import html
import sys
from typing import Protocol

from PySide6.QtWidgets import QSystemTrayIcon

ANSWER_SECONDS = 3


class Notifier(Protocol):
    def __call__(self, text: str, /) -> bool:
        """Shows the text under the app's name, and says whether the desktop took it."""


def notify_by_bus(text: str) -> bool:
    """Linux desktops take notifications on the session bus, whether or not they have a tray."""
    from jeepney import DBusAddress, MessageType, new_method_call
    from jeepney.io.blocking import open_dbus_connection

    name = "org.freedesktop.Notifications"
    service = DBusAddress("/org/freedesktop/Notifications", name, name)
    body = html.escape(text, quote=False)  # the body is markup
    arguments: tuple[object, ...] = ("Tidebook", 0, "tidebook", "Tidebook", body, [], {}, -1)
    call = new_method_call(service, "Notify", "susssasa{sv}i", arguments)
    try:
        with open_dbus_connection("SESSION") as bus:
            reply = bus.send_and_get_reply(call, timeout=ANSWER_SECONDS)
    except (KeyError, OSError, RuntimeError, ValueError):  # jeepney's ways to say "no bus"
        return False
    return bool(reply.header.message_type == MessageType.method_return)


def system_notifier(tray: QSystemTrayIcon) -> Notifier:
    def notify_by_tray(text: str) -> bool:
        if tray.isVisible():
            tray.showMessage("Tidebook", text, tray.icon())
        return tray.isVisible()

    if sys.platform == "linux":
        return lambda text: notify_by_bus(text) or notify_by_tray(text)
    return notify_by_tray
