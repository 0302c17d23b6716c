"""The look that Spume's plots and tables share: panels, with a table below them."""
from __future__ import annotations

import io
import math
from functools import partial
from typing import TYPE_CHECKING, Any, Sequence

from spume._library import StrPath
from spume.errors import InputError, WriteError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = Sequence[Sequence[str]]  # the first has the titles

WIDTH, PANEL_HEIGHT, ROW_HEIGHT = 10, 2.9, 0.22  # inches
DPI = 90


def literal(text: str) -> str:
    """Keeps Matplotlib from reading a user's text as mathematics."""
    return text.replace("$", r"\$")


def png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=DPI)
    return file.getvalue()


def new_figure() -> Figure:
    """One that needs no window, and that a notebook shows without pyplot."""
    from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    setattr(figure, "_repr_png_", partial(png, figure))
    return figure


def add_panels(figure: Figure, labels: Sequence[tuple[str, str]], columns: int = 3) -> list[Any]:
    """Axes with these x and y labels."""
    columns = min(columns, len(labels))
    rows = math.ceil(len(labels) / columns)
    figure.set_size_inches(WIDTH, PANEL_HEIGHT * rows)
    grid = figure.add_gridspec(rows, columns)
    panels = [figure.add_subplot(grid[index], xlabel=x, ylabel=y)
              for index, (x, y) in enumerate(labels)]
    for axes in panels:
        axes.grid(alpha=0.25)
    return panels


def add_legends(figure: Figure) -> None:
    for axes in figure.axes:
        if axes.get_legend_handles_labels()[0]:
            axes.legend(fontsize=8)


def add_table(figure: Figure, table: Rows, alarm: str) -> None:
    """Below the panels. Cells that hold the text `alarm` are red."""
    titles, *rows = ([literal(cell) for cell in row] for row in table)
    width, height = figure.get_size_inches()
    table_height = ROW_HEIGHT * len(table)
    share = table_height / (height + table_height)
    figure.set_size_inches(width, height + table_height)
    figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
    footer = figure.add_axes((0.01, 0.02 * share, 0.98, 0.96 * share))
    footer.axis("off")
    cells = footer.table(rows, colLabels=titles, bbox=(0, 0, 1, 1), edges="horizontal")
    cells.auto_set_font_size(False)
    cells.set_fontsize(9)
    cells.auto_set_column_width(range(len(titles)))
    for cell in cells.get_celld().values():
        cell.set_edgecolor("0.8")
        is_alarm = alarm in cell.get_text().get_text()
        cell.set_text_props(ha="right", color="crimson" if is_alarm else "black")


def save(figure: Figure, path: StrPath) -> None:
    """In the format that the path's extension names."""
    try:
        figure.savefig(path, dpi=DPI)
    except OSError as error:
        raise WriteError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def markdown(table: Rows) -> str:
    rows = [[cell.replace("|", r"\|") for cell in row] for row in table]
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
