"""Studies of the whole app, from a log to its forecast. The app never imports them."""
