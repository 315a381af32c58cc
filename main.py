"""Starts Tidebook."""

from ui.commands import main

if __name__ == "__main__":
    main()
