"""A stretch of a run as a GIF or an MP4."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.files import replacing
from learnscope.base.progress import Progress, unwatched
from learnscope.ui.pictures.studio import Studio

FRAME_MILLISECONDS = 80
LAST_FRAME_MILLISECONDS = 2000
VIDEO_RATE = 25
"""Frames a second. A picture that lasts longer than one frame is repeated."""


def write_animation(
    taking: Studio, first: int, last: int, path: Path, progress: Progress = unwatched
) -> None:
    """In the format that the path's suffix names."""
    spaced = np.linspace(first, last, taking.options.frames).round().astype(np.int64)
    steps = sorted(set(spaced.tolist()))

    def picture_at(step: int) -> Bytes:
        taking.app.commands.seek(step)
        return taking.draw()

    def pictures() -> Iterator[Bytes]:
        for at, step in enumerate(steps):
            progress(at / len(steps))
            yield picture_at(step)

    with replacing(path) as stream:
        if path.suffix.lower() == ".mp4":
            _write_mp4(pictures(), _durations(len(steps)), taking.options.size, stream)
        else:
            samples = [picture_at(step) for step in (last, steps[len(steps) // 2], first)]
            _write_gif(pictures(), _durations(len(steps)), samples, stream)


def _durations(count: int) -> list[int]:
    """In milliseconds. A few steps go slowly, so that each can be seen."""
    even_share = 3000 // count // 10 * 10
    each = max(FRAME_MILLISECONDS, min(even_share, 1000))
    return [each] * (count - 1) + [LAST_FRAME_MILLISECONDS]


def _write_gif(
    pictures: Iterable[Bytes], durations: list[int], samples: Sequence[Bytes], stream: BinaryIO
) -> None:
    from learnscope.ui.pictures.gif_palette import Palette

    # One palette for all, or colours would flicker and no frame could reuse the one before.
    palette = Palette(samples)
    opening, *rest = map(palette.applied, pictures)
    opening.save(stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _write_mp4(
    pictures: Iterable[Bytes], durations: list[int], size: tuple[int, int], stream: BinaryIO
) -> None:
    """H.264 in 4:2:0 colour, which slide programs, browsers and phones all play."""
    import av
    from av.video.reformatter import Colorspace

    width, height = size
    with av.open(stream, "w", format="mp4") as container:
        video = container.add_stream("libx264", VIDEO_RATE, {"crf": "16", "tune": "animation"})
        encoder = video.codec_context
        encoder.width = width + width % 2  # 4:2:0 colour needs even sides
        encoder.height = height + height % 2
        encoder.pix_fmt = "yuv420p"
        encoder.colorspace = Colorspace.ITU709  # or each player guesses the colours
        for picture, duration in zip(pictures, durations, strict=True):
            even = np.pad(picture, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
            frame = av.VideoFrame.from_ndarray(even, "rgb24")
            frame = frame.reformat(format="yuv420p", dst_colorspace=Colorspace.ITU709)
            for _ in range(round(duration * VIDEO_RATE / 1000)):
                frame.pts = None  # which has the encoder number it
                container.mux(video.encode(frame))
        container.mux(video.encode())
