"""A leaderboard's headline and rows as HTML. Intervals are drawn in the rows, so that a long name can wrap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from tenbin.analysis import Estimate, Interval
from tenbin.report.i18n import t
from tenbin.report.leaderboard import standings
from tenbin.report.markup import render
from tenbin.report.names import format_cost, level_title, metric_line
from tenbin.workflows.effects import Effect
from tenbin.workflows.leaderboard import Entry, Leaderboard


@dataclass(frozen=True)
class Track:
    """A scale that the rows on a page share."""

    low: float
    high: float
    mark: float | None = None  # where a line crosses every row

    @classmethod
    def around(cls, intervals: Iterable[Interval], mark: float | None = None) -> "Track":
        ends = [end for interval in intervals for end in interval] + ([] if mark is None else [mark])
        low, high = min(ends, default=0), max(ends, default=1)
        margin = (high - low) / 20 or 1
        return cls(low - margin, high + margin, mark)

    def place(self, value: float) -> float:
        """In percent of the width."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def banner_html(sentences: Sequence[str], small_print: Sequence[str | None], caveats: Sequence[str]) -> Markup:
    return render("banner", sentences=sentences, small_print=small_print, caveats=caveats)


def headline_html(board: Leaderboard) -> Markup:
    small_print = [standings.target_line(board), metric_line(board.info)]
    return banner_html([standings.headline(board)], small_print, standings.caveat_lines(board))


def ranking_html(board: Leaderboard, entries: Sequence[Entry]) -> list[Markup]:
    """The header, and then a row for each of these entries."""
    by_rate = board.info.pass_mark is not None
    # A target is a mean, so its line belongs on the means even where ranks go by the pass rate.
    means = Track.around((entry.result.mean.ci for entry in entries if entry.result), board.target)
    rates = Track.around(entry.level.ci for entry in entries if entry.level) if by_rate else None
    shared = {"board": board, "rates": rates, "means": means, "standings": standings, "format_cost": format_cost}
    return [render("ranking", entry=entry, **shared) for entry in (None, *entries)]


def effects_html(board: Leaderboard, effects: Sequence[Effect]) -> Markup:
    return render(
        "effects",
        board=board,
        title=t("Change in: {measure}", measure=level_title(board.info)),
        rows=[(effect, Estimate(effect.difference, effect.ci)) for effect in effects],
        track=Track.around((effect.ci for effect in board.effects), 0),
        standings=standings,
    )
