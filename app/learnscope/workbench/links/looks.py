"""Noting what a window shows of its runs, and making another show the same."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from learnscope.data.prepared import Part
from learnscope.workbench.app_state import AppState
from learnscope.workbench.editing.session import Session
from learnscope.workbench.family import usual_pace
from learnscope.workbench.images.focus import ImageFocus
from learnscope.workbench.links.link import SPEED_NAMES, Link, Look
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.speeds import Speed, nearest_speed


def look_of(app: AppState, frame: Frame) -> Look:
    """Only what is not as usual. The theme, the scale and open dialogs are each person's own."""
    display = app.display
    tutor = app.tutor
    values: dict[str, object] = {"enlarge": display.enlarged}
    if tutor:
        values |= {"page": tutor.at + 1, "answer": tutor.answers.get(tutor.at)}
    if frame.comparing:
        values["side"] = "AB"[frame.selected]
    if tutor or display.page != display.pages[0]:
        values["tab"] = display.page
    if display.switched_on() or (tutor and tutor.page.show):
        values["show"] = display.switched_on()
    selections = (state.selection().items() for state in display.states)
    values["select"] = [f"{name}:{number}" for name, number in chain(*selections)]
    if app.player.speed != nearest_speed(Speed(*usual_pace(frame.side))):
        values["speed"] = SPEED_NAMES[app.player.speed]
    if frame.side.experiment.data.images:
        values |= _image_in(display.image_focus)
    else:
        values["zoom"] = display.view
        # Axes outlast their table, whose columns may be the user's own business.
        if display.axes and set(display.axes) <= set(frame.side.start.prepared.dataset.features):
            values["axes"] = display.axes
    return Look.model_validate(values)


def _image_in(focus: ImageFocus) -> dict[str, object]:
    if focus.on_drawing:
        return {"pad": focus.strokes, "centre": focus.centre}
    if focus.part == Part.TEST and focus.place == 0:
        return {}
    return {"image": focus.place + 1, "part": focus.part.name.lower()}


def _focus_for(look: Look) -> ImageFocus:
    part = Part[(look.part or "test").upper()]
    focus = ImageFocus(centre=look.centre, part=part, place=(look.image or 1) - 1)
    for stroke in look.pad:
        for at, point in enumerate(stroke):
            focus.pen(point, lifted=at == 0)
    return focus


def arrange(app: AppState, link: Link) -> Iterator[bool]:
    """Once the link's runs have been drawn. It yields whenever they must be drawn again."""
    look = link.look
    display = app.display
    app.commands.close_dialog()
    app.commands.close_lesson()
    app.commands.chose_data = True
    display.show_only((), reset=True)
    if link.lesson:
        answers = {link.page_index: look.answer} if look.answer else {}
        app.teach(link.lesson, link.chosen).resume(link.page_index, answers, set())
    if look.show is not None:
        display.show_only(look.show, reset=False)
    display.axes = look.axes or ()
    display.image_focus = _focus_for(look)
    display.enlarge(None)
    # Behind the lesson's own command, so that the link has the last word.
    app.player.send(partial(_set_pace, app, link))
    yield True  # the scene now says which tabs it has, and forgets the zoom on any other axes

    tab = look.tab or (app.tutor and app.tutor.page.tab)
    display.page = tab if tab and tab in display.pages else display.pages[0]
    if look.tab not in (None, *display.pages):
        app.messages.say(f"The link's tab is not one of these: {', '.join(display.pages)}.")
    display.view = look.zoom
    display.enlarge(look.enlarge)
    pairs = (item.split(":") for item in look.select)
    selection = {name: int(number) for name, number in pairs}
    for state in display.states:
        state.adopt(selection)
    yield True


def _set_pace(app: AppState, link: Link, session: Session) -> None:
    """A link to a step waits there. Any other plays, unless its lesson's page says otherwise."""
    look = link.look
    tutor = app.tutor
    if look.speed:
        app.player.speed = SPEED_NAMES.index(look.speed)
    playing = look.play
    if playing is None:
        playing = not link.has_step and (tutor is None or tutor.page.plays_at_first)
    app.player.set_playing(playing and not (tutor and tutor.is_asking))
    reached = session.runs[0].step
    if reached < (wanted := link.timelines[0].step or 0):
        app.messages.say(f"This run ends at step {reached:,}, before the link's {wanted:,}.")
