"""Share copies a link. Its dialog comes up only to ask for the address of the course's site."""

from dataclasses import dataclass
from functools import partial

from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.field import text_field
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame

SAFE_LENGTH = 2_000
"""Characters. Some chat programs take no more in one message."""
COPIED = "Copied a link"
_ABOUT_THE_SITE = (
    "A link opens in a browser only if it begins with the address of your course's learnscope "
    "page. Paste that here once, and it is remembered. With no address, a link still opens in "
    "learnscope on another desktop: paste it into Open."
)


@dataclass
class _Sharing:
    gui: Gui
    app: AppState
    fragment: str
    step: int
    site: str
    needs_dialog: bool
    is_new: bool = True

    def typed(self, text: str, entered: bool) -> None:
        self.site = text
        if entered:
            self.confirm()

    def confirm(self) -> None:
        from learnscope.workbench.links import course_site

        self.site = course_site.address_in(self.site)
        course_site.remember(self.site)
        self.copy()

    def copy(self) -> None:
        link = f"{self.site}#{self.fragment}"
        self.gui.backend.copy(link)
        self.gui.editor = None
        self.gui.forget("dialog:share")
        self.app.commands.close_dialog()
        words = [f"{COPIED} to this run at step {self.step:,}."]
        if not self.site:
            words = [f"{COPIED} for Open on a desktop. Share again to add a web address."]
        elif self.app.address is None:
            host = self.site.split("/")[2]
            words = [f"{COPIED} to step {self.step:,}, on {host}. Share again to change the site."]
        if len(link) > SAFE_LENGTH:
            words.append(f"It has {len(link):,} characters, too many for some chat programs.")
        self.app.messages.say(" ".join(words))


def _begin(gui: Gui, app: AppState, frame: Frame) -> _Sharing:
    # Here, so that the window opens no later for them.
    from learnscope.workbench.links import course_site
    from learnscope.workbench.links.looks import look_of
    from learnscope.workbench.links.writing import write_fragment

    fragment = write_fragment(frame, look_of(app, frame), app.tutor)
    if app.address is not None:
        return _Sharing(gui, app, fragment, frame.step, app.address, needs_dialog=False)
    site = course_site.recall()
    message = app.messages.showing
    is_second_press = message is not None and message.text.startswith(COPIED)
    app.messages.dismiss()
    needs_dialog = site is None or is_second_press
    return _Sharing(gui, app, fragment, frame.step, site or "", needs_dialog)


def draw_share(gui: Gui, app: AppState, frame: Frame) -> None:
    canvas = gui.canvas
    sharing = gui.remember("dialog:share", partial(_begin, gui, app, frame))
    if not sharing.needs_dialog:
        sharing.copy()
        return
    area = panel(gui, "Share this run", 600, 212, app.commands.close_dialog)
    footer = cut_bottom(area, 32, 10)
    confirm = cut_right(footer, 104, 8)
    canvas.text("Site", cut_left(footer, 36).x, footer.centery)
    text_field(gui, "share:site", footer, sharing.site, sharing.typed, start_editing=sharing.is_new)
    sharing.is_new = False
    button(gui, "share:copy", confirm, "Copy link", sharing.confirm, look="primary")
    canvas.prose(area, _ABOUT_THE_SITE, 13, gap=6)
    example = "For example, https://example.org/course/index.html"
    canvas.text(example, area.x, cut_top(area, 20).centery, 12, theme.MUTED, room=area.w)
