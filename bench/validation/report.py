"""A case's table of errors, as Markdown and under its plot."""
from pathlib import Path

from PIL import Image

from validation.study import Check, Study


def table(checks: list[Check]) -> list[list[str]]:
    """A row for each quantity and limit, and a column for each variant."""
    variants = list(dict.fromkeys(check.variant for check in checks))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for check in checks:
        rows.setdefault((check.quantity, check.limit), {})[check.variant] = check.reading
    return [["", "limit", *variants]] + [
        [*key, *(readings.get(variant, "") for variant in variants)]
        for key, readings in rows.items()
    ]


def markdown(checks: list[Check]) -> str:
    rows = table(checks)
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def save_plot(study: Study, path: Path) -> None:
    figure = study.figure
    for axes in figure.axes:
        axes.grid(alpha=0.25)
        if axes.get_legend_handles_labels()[0]:
            axes.legend(fontsize=8)

    titles, *rows = table(study.checks)
    width, height = figure.get_size_inches()
    table_height = 0.22 * (len(rows) + 1)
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
        failed = cell.get_text().get_text().endswith("FAIL")
        cell.set_text_props(ha="right", color="crimson" if failed else "black")
    figure.savefig(path, dpi=90)
    # With a palette, it is small enough to keep in docs/.
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)
