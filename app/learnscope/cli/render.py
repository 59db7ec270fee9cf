"""`learnscope render`."""

import sys
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.files import check_destination
from learnscope.cli.progress_bar import progress_bar
from learnscope.cli.training import open_with_progress, train_for
from learnscope.runs.experiment import Values
from learnscope.runs.opening import is_saved_run
from learnscope.runs.report import remarks, standing
from learnscope.workbench.documents.export_options import PictureOptions


def render_command(
    what: str | None,
    changes: Values,
    steps: int | None,
    first: int,
    options: PictureOptions,
    out: Path,
) -> None:
    if out.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"--out must end in .png or .gif, as in {out.stem or 'picture'}.png.")
    check_destination(out)
    runs = open_with_progress(what, changes)
    as_saved = steps is None and is_saved_run(what)
    if train_for(runs, 0 if as_saved else steps).interrupted:
        raise KeyboardInterrupt
    for note in (standing(runs[0]), *remarks(runs[0])):
        print(note, file=sys.stderr)
    if first > runs[-1].step:
        raise InputError(f"--from is {first:,}, but the run ends at step {runs[-1].step:,}.")

    from learnscope.ui.backends.desktop import DESKTOP
    from learnscope.ui.picture import studio, write_gif, write_png

    with studio(DESKTOP, runs, options) as taking:
        if out.suffix.lower() == ".png":
            write_png(taking, out)
            return
        with progress_bar("Drawing") as progress:
            write_gif(taking, first, runs[-1].step, out, progress)
