"""`learnscope render`."""

import re
import sys
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.files import check_destination
from learnscope.cli.training import open_with_progress, train_for
from learnscope.runs.experiment import Values
from learnscope.runs.opening import is_saved_run
from learnscope.runs.report import remarks

SMALLEST, LARGEST = 160, 8192


def render_command(
    what: str | None, changes: Values, steps: int | None, size: str, out: Path
) -> None:
    match = re.fullmatch(r"(\d{1,6})\s*[xX×]\s*(\d{1,6})", size.strip())
    if not match or not all(SMALLEST <= int(side) <= LARGEST for side in match.groups()):
        raise InputError(
            f"--size cannot be {size!r}. It must be WIDTHxHEIGHT, such as 1280x800, with each "
            f"from {SMALLEST} to {LARGEST}."
        )
    if out.suffix.lower() != ".png":
        raise InputError(f"--out must end in .png, as in {out.stem or 'picture'}.png.")
    check_destination(out)
    runs = open_with_progress(what, changes)
    as_saved = steps is None and is_saved_run(what)
    if train_for(runs, 0 if as_saved else steps).interrupted:
        raise KeyboardInterrupt
    for note in remarks(runs[0]):
        print(note, file=sys.stderr)

    from learnscope.ui.picture import save_picture

    save_picture(runs, (int(match[1]), int(match[2])), out)
