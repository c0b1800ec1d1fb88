"""`tenbin leaderboard`: all the variants of a run, ranked."""

import json

import click

from tenbin.cli.options import metric_option, open_run, run_option
from tenbin.report.columns import text_table
from tenbin.report.leaderboard import standings
from tenbin.report.names import (
    format_cost,
    gap_range_text,
    gap_text,
    level_interval_text,
    level_title,
    mean_text,
    metric_line,
)
from tenbin.store import Store
from tenbin.workflows.leaderboard import Entry, Leaderboard, rank_run


@click.command("leaderboard")
@click.argument("experiment")
@metric_option
@run_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(experiment: str, metric: str | None, run_id: str | None, as_json: bool) -> None:
    """Rank the variants of EXPERIMENT, and say which cannot be told from the best."""
    store = Store()
    board = rank_run(store, open_run(store, experiment, run_id), metric)
    click.echo(json.dumps(board.to_dict(), ensure_ascii=False) if as_json else _text(board))


def _text(board: Leaderboard) -> str:
    header = ["", "Variant", f"{level_title(board.info)} (95% interval)", "Mean", "Cost", "Standing", "Scored on"]
    effects = [
        [
            standings.effect_title(effect),
            gap_text(effect.difference, board.info),
            gap_range_text(effect.ci, board.info),
            standings.effect_verdict(effect),
        ]
        for effect in board.effects
    ]
    blocks: list[list[str | None]] = [
        [standings.headline(board), standings.target_line(board), metric_line(board.info)],
        [f"! {line}" for line in standings.caveat_lines(board)],
        [text_table([header, *(_row(board, entry) for entry in board.entries)])],
        [text_table([["Setting", "Change", "Joint 95% intervals", ""], *effects])] if effects else [],
    ]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if block)


def _row(board: Leaderboard, entry: Entry) -> list[str]:
    figures = ["-"] * 3
    if entry.result and entry.level:
        level = level_interval_text(entry.level, board.info)
        figures = [level, mean_text(entry.result.mean.value), format_cost(entry.result.cost)]
    words = [standings.standing_title(entry), standings.coverage_text(board, entry)]
    return [str(entry.rank or "-"), entry.variant, *figures, *words]
