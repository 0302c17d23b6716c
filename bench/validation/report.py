"""A case's table of errors, as Markdown and under its plot."""
from pathlib import Path

from PIL import Image

from spume import figures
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
    return figures.markdown(table(checks))


def save_plot(study: Study, path: Path) -> None:
    figures.add_legends(study.figure)
    figures.add_table(study.figure, table(study.checks), alarm="FAIL")
    figures.save(study.figure, path)
    # With a palette, it is small enough to keep in docs/.
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)
