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
from learnscope.workbench.documents.export_options import EXPORTS, PictureOptions


def render_command(
    what: str | None,
    changes: Values,
    steps: int | None,
    first: int,
    options: PictureOptions,
    out: Path,
) -> None:
    suffix = out.suffix.lower()
    is_still = suffix in EXPORTS["picture"].suffixes
    if not is_still and suffix not in EXPORTS["animation"].suffixes:
        example = f"{out.stem or 'picture'}.png"
        raise InputError(f"--out must end in .png, .svg, .gif or .mp4, as in {example}.")
    options.check_for(suffix)
    check_destination(out)
    runs, is_at_its_step, arrange = open_with_progress(what, changes)
    as_saved = steps is None and (is_at_its_step or is_saved_run(what))
    if train_for(runs, 0 if as_saved else steps).interrupted:
        raise KeyboardInterrupt
    for note in (standing(runs[0]), *remarks(runs[0])):
        print(note, file=sys.stderr)
    if first > runs[-1].step:
        raise InputError(f"--from is {first:,}, but the run ends at step {runs[-1].step:,}.")

    from learnscope.ui.backends.desktop import DESKTOP
    from learnscope.ui.pictures.animation import write_animation
    from learnscope.ui.pictures.studio import studio, write_picture

    with studio(DESKTOP, runs, options, arrange) as taking:
        if is_still:
            write_picture(taking, out)
            return
        with progress_bar("Drawing") as progress:
            write_animation(taking, first, runs[-1].step, out, progress)
