"""python3 -m spume"""
import argparse
import sys
import warnings
from pathlib import Path
from typing import Any, Sequence

import spume
from spume import convergence, figures, header

INTERRUPTED = 130
EXIT_STATUSES = {spume.InputError: 2, spume.LimitError: 2, spume.DeviceError: 3}  # as `spume`'s


def plot(arguments: argparse.Namespace) -> None:
    figure = spume.plot(arguments.folders, probes=arguments.probe, measured=arguments.measured)
    path = arguments.out or Path(arguments.folders[0], "probes.png")
    figures.save(figure, path)
    print(f"Wrote {path}")


def converge(arguments: argparse.Namespace) -> None:
    scene = spume.Scene(arguments.scene)
    for key, value in arguments.set:
        scene.set(key, value)
    study = spume.converge(
        scene, arguments.out, set={key: value for key, value in arguments.set
                                   if key in convergence.FRAME_KEYS},
        spacings=arguments.spacings, probes=arguments.probe, tolerance=arguments.tolerance,
        backend=arguments.backend, threads=arguments.threads)
    print(study)
    path = study.runs[0].folder.parent / "convergence.png"
    figures.save(study.figure(), path)
    print(f"Wrote {path}")


def assignment(text: str) -> tuple[str, spume.Yaml]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' is not KEY=VALUE")
    return key, spume.Yaml(value)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python3 -m spume", description="Plots and studies of runs.")
    top.add_argument("--version", action="version", version=f"spume {spume.__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(function: Any, summary: str) -> Any:
        own = commands.add_parser(function.__name__, help=summary, description=summary)
        own.set_defaults(function=function)
        own.add_argument("--probe", action="append", default=[], metavar="NAME",
                         help="only this probe or column; repeatable")
        return own.add_argument

    add = command(plot, "Draws the probes of a run, or of several over each other.")
    add("folders", nargs="+", metavar="FOLDER")
    add("--measured", action="append", default=[], metavar="CSV",
        help="the time, and columns that are named as probes are; repeatable")
    add("--out", type=Path, metavar="FILE", help="PNG, SVG or PDF (default: FOLDER/probes.png)")

    add = command(converge, "Runs a scene at three spacings, and says what has converged.")
    add("scene", metavar="SCENE", help="a file, or a built-in scene's name")
    add("--set", action="append", default=[], type=assignment, metavar="KEY=VALUE",
        help="overrides a scene value; repeatable")
    add("--spacings", nargs=3, type=float, default=[], metavar="M",
        help="default: the scene's, and 1.41 and 2 times that")
    add("--tolerance", type=float, default=convergence.TOLERANCE, metavar="FRACTION",
        help="the uncertainty that counts as converged (default: %(default)s)")
    add("--backend", default="auto", choices=header.ENUMS["spume_backend"])
    add("--threads", type=int, default=0, metavar="N", help="default: every core")
    add("--out", type=Path, metavar="DIR", help="default: out/SCENE-convergence")
    return top


def show_warning(text: object, *_: object) -> None:
    print(f"warning: {text}", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(words)
    with warnings.catch_warnings():
        setattr(warnings, "showwarning", show_warning)
        try:
            arguments.function(arguments)
        except spume.Error as error:
            print(f"error: {error}", file=sys.stderr)
            return EXIT_STATUSES.get(type(error), 1)
        except KeyboardInterrupt:
            return INTERRUPTED
    return 0


if __name__ == "__main__":
    sys.exit(main())
