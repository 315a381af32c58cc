"""The window: a first run, an unlock, and every page on a full log."""

import datetime as dt

from shipping.proof.program import Program, expect
from shipping.proof.screen import Screen

PASSPHRASE = "seven grey herons wading"

# Each page in the sidebar's order, with words that only its finished content has.
PAGES = {
    "today": "Why this forecast",
    "outlook": "The next 40 days",
    "fertility": "Luteal phase",
    "history": "The year at a glance",
    "insights": "Your cycles run",
    "report": "Cycle report",
    "life": "Has something changed",
    "data": "Backups",
    "settings": "Reminders",
}


def prove_first_run(program: Program, screen: Screen, today: dt.date) -> None:
    folder = f"--data-dir={program.home / 'first run'}"
    with screen.showing(program, folder):
        screen.find("Welcome")
        screen.photograph("welcome")
        screen.enter(PASSPHRASE)
        screen.enter(PASSPHRASE)
        screen.find("Keep your recovery key")
        screen.press("Tab", "Tab", "Tab", "space")
        screen.find("When were your last periods")
        screen.press("Up", "Up", "Return")
        screen.click("Birth year", below=30)
        screen.enter("1990")
        screen.find("Why this forecast")
        screen.click("Spotting")
        screen.press("ctrl+k")
        screen.enter("cramps 7")
        screen.photograph("first-forecast")

    days = program.export(folder, TIDEBOOK_PASSPHRASE=PASSPHRASE)["days"]
    expect(days[0]["date"] == str(today - dt.timedelta(14)), "set-up saved her period", days)
    expect(days[-1].get("flow") == "spotting", "a click was saved", days)
    expect(days[-1].get("ratings") == {"cramps": 7}, "typing was saved", days)
    expect(program.attempt("cycles", folder).returncode, "the log needs its passphrase")
    refusal = program.attempt("keychain", "remember", folder, TIDEBOOK_PASSPHRASE=PASSPHRASE).stderr
    expect(refusal.startswith("This computer has no system keychain"), "keyring loads", refusal)

    with screen.showing(program, folder):
        screen.find("Locked")
        screen.enter(PASSPHRASE)
        screen.find("Why this forecast")


def prove_pages(program: Program, screen: Screen) -> None:
    with screen.showing(program):
        screen.find(PAGES["today"])
        for number, (name, words) in enumerate(PAGES.items(), start=1):
            screen.press(f"ctrl+{number}")
            screen.find(words)
            screen.photograph(name)
            print(f"ok  the {name} page shows")
    with screen.showing(program, "demo"):
        screen.find(PAGES["today"])
