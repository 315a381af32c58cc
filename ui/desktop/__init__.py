"""What Tidebook asks of the desktop around it: libraries, notifications, the tray, login."""
