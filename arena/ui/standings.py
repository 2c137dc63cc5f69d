"""The table of ratings that the dashboard, a run's summary and `arena ratings` share."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from arena.rating.standing import ABSOLUTE, Standing
from arena.text import printable


def standings_table(standings: Sequence[Standing], *, caption: bool = True) -> Table:
    """A row each, in the order given, under a two-line header; fits 80 columns.

    The header says whether ratings are absolute or relative; the caption explains the scale.
    """
    groups = {standing.group for standing in standings} - {None}
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("#", justify="right", style="dim", no_wrap=True)
    table.add_column("Player", overflow="fold")
    scale = "" if len(groups) > 1 else " (absolute)" if groups == {ABSOLUTE} else " (relative)"
    headers = [f"Elo{scale}", "95%", "Games", "Won", "Drawn", "Lost", "Score"]
    for header in headers + ["Group"] * (len(groups) > 1):
        table.add_column(header, justify="right", no_wrap=True)
    place = 0
    for row, standing in enumerate(standings):
        place = place + 1 if row and standings[row - 1].group == standing.group else 1
        counts = (standing.games, standing.wins, standing.draws, standing.losses)
        table.add_row(
            str(place),
            Text(printable(standing.name)),
            Text(rating_words(standing), style="yellow" if standing.bound else "bold"),
            Text(error_words(standing), style="dim"),
            *(f"{count:,}" for count in counts),
            "" if standing.score is None else f"{standing.score:.1%}",
            *[_group_name(standing.group)] * (len(groups) > 1),
        )
    if caption:
        table.caption = Text("\n".join(scale_notes(standings)), style="dim")
        table.caption_justify = "left"
    return table


def rating_words(standing: Standing) -> str:
    """'1834', '+57' or 'at least +183'."""
    if standing.bound:
        return standing.bound.words(signed=not standing.absolute) + "*" * (standing.group is None)
    if standing.elo is None:
        return "unrated"
    return f"{standing.elo:{'' if standing.absolute else '+'}z.0f}"


def error_words(standing: Standing) -> str:
    """'±42', '±0.6', 'anchor' or nothing."""
    if standing.error is None:
        return "anchor" if standing.anchored else ""
    return f"±{standing.error:.0f}" if standing.error >= 9.5 else f"±{max(standing.error, 0.1):.1f}"


def scale_notes(standings: Sequence[Standing]) -> list[str]:
    """Sentences that say what the ratings are measured from."""
    groups = {standing.group for standing in standings} - {None}
    notes = []
    if len(groups) > 1:
        notes.append("Ratings compare only within a group: no points went both ways between them.")
        notes.append("Numbered groups are relative, each to its own mean.")
    elif groups == {ABSOLUTE}:
        notes.append("Ratings are absolute: on the scale of the anchors.")
    elif groups:
        notes.append("Ratings are relative to the mean of the rated players.")
    if any(standing.bound for standing in standings):
        notes.append("A clean sweep has no finite rating, only a 95% bound.")
    if any(standing.bound and standing.group is None for standing in standings):
        notes.append("* Relative to its opponents, which have no rating either.")
    return notes


def _group_name(group: int | None) -> str:
    return "" if group is None else "absolute" if group == ABSOLUTE else str(group)
