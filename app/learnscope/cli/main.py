"""The commands and their options. Each imports its work only when it runs, to start quickly."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

from cyclopts import App, CycloptsError, Parameter, validators

from learnscope.base.errors import InputError, explain_failure, suggest
from learnscope.base.version import __version__

app = App(
    name="learnscope",
    version=__version__,
    default_parameter=Parameter(negative=(), show_default=False),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)

What = Annotated[
    str | None,
    Parameter(help="A lesson's name, a .toml file, a saved run, a table, images or a link."),
]
Sets = Annotated[
    list[str] | None,
    Parameter(
        name="--set",
        help="KEY=VALUE, such as training.learning_rate=0.1. Repeatable.",
        json_list=False,
    ),
]
_COUNT = validators.Number(gte=0, lte=10**15)
Steps = Annotated[
    int | None, Parameter(help="Train at most this many more steps.", validator=_COUNT)
]
Epochs = Annotated[
    int | None, Parameter(help="Train at most this many more passes.", validator=_COUNT)
]


def _changes(sets: list[str] | None) -> dict[str, Any]:
    from learnscope.runs.setting_keys import parse_assignment

    return dict(map(parse_assignment, sets or []))


@app.default
def window(what: What = None, /, *, sets: Sets = None) -> None:
    """Watch classifiers learn. With no command, open the window."""
    from learnscope.runs.opening import check_opening, is_link

    changes = _changes(sets)
    if what and is_link(what):
        from learnscope.cli.links import show_link

        show_link(what, changes)
        return
    check_opening(what, changes)
    from learnscope.ui.backends.desktop.window import open_window
    from learnscope.workbench.lessons.reading import read_lesson

    lesson = read_lesson(what, changes)
    open_window(lambda app: app.launch(what, changes, lesson))


@app.command
def train(
    what: What = None,
    /,
    *,
    sets: Sets = None,
    steps: Steps = None,
    epochs: Epochs = None,
    out: Annotated[Path | None, Parameter(help="Save the run to this .lsrun file.")] = None,
    trace: Annotated[
        Path | None, Parameter(help="Write each step's arithmetic to this CSV file.")
    ] = None,
    rules: Annotated[
        Path | None, Parameter(help="Write a tree's if/then rules to this text file.")
    ] = None,
    curves: Annotated[Path | None, Parameter(help="Write the curves to this CSV file.")] = None,
    data: Annotated[
        Path | None, Parameter(help="Write the rows, with predictions, to this CSV file.")
    ] = None,
    json: Annotated[bool, Parameter(help="Print the result as one JSON object.")] = False,
) -> None:
    """Train without a window, and print the result."""
    from learnscope.cli.train import Files, train_command

    train_command(
        what, _changes(sets), steps, epochs, out, Files(trace, rules, curves, data), as_json=json
    )


@app.command
def predict(
    run: Annotated[Path, Parameter(help="A saved run.")],
    table: Annotated[Path, Parameter(help="Rows to classify. Columns are matched by name.")],
    /,
    *,
    sets: Sets = None,
    side: Annotated[str | None, Parameter(help="Of a comparison: A (default) or B.")] = None,
    out: Annotated[Path | None, Parameter(help="Write this .csv file instead of printing.")] = None,
) -> None:
    """Print a table as CSV, with a `prediction` column."""
    from learnscope.cli.predict import predict_command

    predict_command(run, table, _changes(sets), side, out)


@app.command
def render(
    what: What = None,
    /,
    *,
    out: Annotated[Path, Parameter(help="The .png, .svg, .gif or .mp4 file to write.")],
    sets: Sets = None,
    steps: Steps = None,
    size: Annotated[str, Parameter(help="WIDTHxHEIGHT in pixels. Default: 1280x800.")] = "1280x800",
    view: Annotated[
        str | None, Parameter(help="One card alone, such as main, step or curves.")
    ] = None,
    tab: Annotated[str | None, Parameter(help="What the main card shows, such as results.")] = None,
    dark: Annotated[bool, Parameter(help="Use the dark theme.")] = False,
    first: Annotated[
        int,
        Parameter(
            name="--from",
            help="The step at which an animation starts. Default: 0.",
            validator=_COUNT,
        ),
    ] = 0,
    frames: Annotated[int, Parameter(help="The most frames in an animation. Default: 60.")] = 60,
) -> None:
    """Train, then draw the scene to a picture or an animation. Needs no display."""
    from learnscope.cli.render import render_command
    from learnscope.workbench.documents.export_options import PictureOptions, parse_size

    options = PictureOptions(parse_size(size), view, tab, dark, frames)
    render_command(what, _changes(sets), steps, first, options, out)


@app.command
def lessons(
    *,
    check: Annotated[
        str | None, Parameter(help="A lesson file: find its mistakes, and run its checks.")
    ] = None,
    sets: Sets = None,
) -> None:
    """List the lessons. `learnscope NAME` opens one."""
    from learnscope.cli.lessons import check_lesson, list_lessons

    if check is None:
        list_lessons()
    else:
        check_lesson(check, _changes(sets))


@app.command
def sweep(
    what: What = None,
    /,
    *,
    out: Annotated[Path, Parameter(help="The .csv file for a row a run. A sweep resumes from it.")],
    vary: Annotated[
        list[str] | None,
        Parameter(help="KEY=A,B,C. Repeatable: every combination is run.", json_list=False),
    ] = None,
    sets: Sets = None,
    steps: Steps = None,
    epochs: Epochs = None,
    seeds: Annotated[int | None, Parameter(help="Seeds for each combination. Default: 5.")] = None,
    chart: Annotated[Path | None, Parameter(help="Draw the results to this .png file.")] = None,
    scheduler: Annotated[str | None, Parameter(help="The address of a Dask cluster.")] = None,
) -> None:
    """Train over several settings and seeds, on every core, and print medians and ranges."""
    from learnscope.cli.sweep import sweep_command

    sweep_command(what, _changes(sets), vary or [], steps, epochs, seeds, out, chart, scheduler)


_COMMANDS = ("train", "predict", "render", "sweep", "lessons")


def _check_command(word: str) -> None:
    mistyped = word.isalpha() and word not in _COMMANDS and not Path(word).exists()
    if mistyped and (nearest := suggest(word, _COMMANDS, closeness=0.75)):
        raise InputError(f"There is no command or file {word!r}.{nearest}")


def _fail(message: object, status: int) -> NoReturn:
    print(f"learnscope: {message}", file=sys.stderr)
    sys.exit(status)


def prepare_process() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no − or γ
        sys.stdout.reconfigure(errors="replace")
    gc.set_threshold(50_000)  # importing and compiling make many objects and little garbage


def main(arguments: list[str] | None = None) -> None:
    """Exit with 2 for bad input and 1 for any other failure, never with a traceback."""
    prepare_process()
    try:
        _check_command(next(iter(sys.argv[1:] if arguments is None else arguments), ""))
        app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        _fail(f"{error} See learnscope --help.", 2)
    except InputError as error:
        _fail(error, 2)
    except KeyboardInterrupt:
        _fail("interrupted.", 1)
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        _fail(explain_failure(error), 1)
