"""One of several runs of a study, in a folder whose name says exactly what ran in it."""
import hashlib
import re
from pathlib import Path

from spume import header
from spume._library import decode, lib
from spume._listener import OnNote, ShowProgress
from spume.errors import InputError
from spume.runs import Run
from spume.scene import Scene
from spume.simulation import check, run

LONGEST_LABEL = 80


def _status(folder: Path) -> str | None:
    try:
        return str(Run(folder).summary["status"])
    except InputError:
        return None


def run_case(scene: Scene, parent: Path, label: str, options: header.Options, note: OnNote,
             progress: ShowProgress) -> tuple[Run, bool]:
    """Its run, and whether that was finished before. One that was cut short goes on.

    The name ends in a checksum of all that decides the result. So a changed scene, mesh or table
    neither gets an old result nor replaces one.
    """
    settings = check(scene, note=note, progress=progress, **options)
    identity = (decode(lib.spume_version()), settings.backend, options.get("tuning"),
                settings.fingerprint, scene.text)
    checksum = hashlib.sha256(ascii(identity).encode()).hexdigest()[:10]
    name = re.sub(r"[^\w.,=+-]+", "_", label, flags=re.ASCII)[:LONGEST_LABEL].strip("._-")
    folder = parent / f"{name or 'case'}-{checksum}"
    status = _status(folder)
    if status == "done":
        return Run(folder), True
    resume = status in ("running", "interrupted") and (folder / "checkpoint.spume").exists()
    return run(scene, folder, resume=resume, overwrite=not resume, note=note, progress=progress,
               **options), False
