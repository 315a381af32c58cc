"""The chance that the period begins on each day, as bars."""

import datetime as dt
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QFontMetrics

from tracker.edits import dates_between
from tracker.forecast.result import Timing
from ui.kit.chart import Chart, Plot, set_ticks
from ui.kit.formats import Formats
from ui.kit.language import tr
from ui.kit.theme import colour, font, scaled

MARGIN_DAYS = 4  # shown on each side of the window, at the least
FEWEST_DAYS = 15


@dataclass(frozen=True)
class Bar:
    date: dt.date
    chance: float
    in_window: bool


def bars_of(timing: Timing, today: dt.date) -> list[Bar]:
    first, last = timing.window
    margin = dt.timedelta(max(MARGIN_DAYS, (last - first).days // 3))
    start = today if first - today <= 2 * margin else first - margin
    end = max(last + margin, start + dt.timedelta(FEWEST_DAYS - 1))
    return [Bar(d, timing.on(d), first <= d <= last) for d in dates_between(start, end)]


class ForecastChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Chance that your period begins on each day"), height=140)

    def show_timing(self, timing: Timing, today: dt.date, formats: Formats) -> None:
        bars = bars_of(timing, today)
        in_words = "; ".join(
            f"{formats.date(b.date)}: {b.chance:.0%}" for b in bars if b.chance >= 0.005
        )
        self.plot(partial(self._draw_bars, bars, timing.date, today, formats), in_words)

    def _draw_bars(
        self, bars: list[Bar], likeliest: dt.date, today: dt.date, formats: Formats, plot: Plot
    ) -> None:
        from ui.today.rounded_bars import RoundedBars

        pitch = self.width() / len(bars)
        metrics = QFontMetrics(font("small"))
        tallest = max(bar.chance for bar in bars)
        labelled = pitch >= metrics.horizontalAdvance("20%") + 3
        plot.hideAxis("left")
        plot.getAxis("bottom").setPen(colour("line", 0))
        plot.getAxis("bottom").setHeight(scaled(22))
        plot.addItem(
            RoundedBars(
                heights=[bar.chance / tallest for bar in bars],
                strong=[bar.in_window for bar in bars],
                labels=[f"{b.chance:.0%}" if labelled and b.in_window else "" for b in bars],
            )
        )
        plot.setRange(xRange=(-0.5, len(bars) - 0.5), yRange=(0, 1), padding=0)

        def caption(bar: Bar, with_month: bool) -> str:
            if bar.date == today:
                return tr("Today")
            return (
                formats.date(bar.date, short=True, year=False) if with_month else str(bar.date.day)
            )

        widest = metrics.horizontalAdvance(formats.date(likeliest, short=True, year=False))
        if pitch >= 0.72 * widest:
            ticks = [(x, caption(bar, bar.date.day == 1)) for x, bar in enumerate(bars)]
        else:
            step = int(1.4 * widest / pitch) + 1
            edge = widest / 2 / pitch - 0.5  # a caption any nearer the side would be cut off
            anchor = (likeliest - bars[0].date).days % step
            places = [
                x for x in range(anchor, len(bars), step) if edge <= x <= len(bars) - 1 - edge
            ]
            ticks = [(x, caption(bars[x], True)) for x in places]
        set_ticks(plot, "bottom", ticks)
