"""The `data.*` settings."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from learnscope.base.settings import Setting
from learnscope.data.dataset import MAX_ROWS
from learnscope.data.tables.settings import TableSettings

Share = Annotated[float, Field(ge=0, le=0.9)]
Coefficient = Annotated[float, Field(ge=-1e6, le=1e6)]


class DataSettings(TableSettings):
    source: Annotated[
        str,
        Field(min_length=1),
        Setting(
            "Source",
            "A generator, a bundled set, `mnist`, or the path of a table or a folder of IDX files.",
        ),
    ] = "line"
    images: Annotated[
        bool,
        Setting(
            "Images",
            "Whether the source holds images. There is no need to set it.",
            default="true for `mnist`, `mnist-sample` and folders",
        ),
    ] = False
    points: Annotated[
        int | None,
        Field(ge=1, le=MAX_ROWS),
        Setting(
            "Points",
            "How many points to generate. For `line`, a fixed set in place of the stream.",
            slider=(10, 10_000),
            logarithmic=True,
            default="a stream for `line`, 60 for `curve`, else 400",
        ),
    ] = None
    classes: Annotated[
        int, Field(ge=2, le=8), Setting("Classes", "How many classes to generate.", slider=(2, 8))
    ] = 2
    noise: Annotated[
        float,
        Field(ge=0, le=10),
        Setting(
            "Scatter",
            "The standard deviation of the noise on generated points or measurements.",
            slider=(0, 0.6),
            default="0 to 0.15, by shape",
        ),
    ] = 0.0
    label_noise: Annotated[
        float,
        Field(ge=0, le=1),
        Setting(
            "Label noise",
            "The share of points that are given a wrong label.",
            live=True,
            slider=(0, 0.5),
            percent=True,
        ),
    ] = 0.0
    slope: Annotated[Coefficient, Setting("Slope", "The slope of the target line.", live=True)] = (
        5.0
    )
    intercept: Annotated[
        Coefficient, Setting("Intercept", "Where the target line meets x = 0.", live=True)
    ] = -2.0
    test_share: Annotated[
        Share | None,
        Setting(
            "Test share",
            "The share of each class that is held out for testing, unless the source has its own "
            "test images.",
            slider=(0, 0.9),
            percent=True,
            default="0.3; 0 for textbook data or under 50 rows",
        ),
    ] = None
    validation_share: Annotated[
        Share,
        Setting(
            "Validation share",
            "The share of each class that is held out for choosing settings.",
            slider=(0, 0.9),
            percent=True,
        ),
    ] = 0.0
    scale: Annotated[
        Literal["standard", "none"],
        Setting(
            "Scaling",
            "Standard scaling gives each numeric feature mean 0 and deviation 1 on the "
            "training rows.",
            names={"standard": "Standard", "none": "None"},
            default="`standard`; `none` for textbook data",
        ),
    ] = "standard"

    @property
    def streams(self) -> bool:
        return self.source == "line" and self.points is None

    def test_share_of(self, rows: int) -> float:
        """Small tables have no rows to spare, unless the user says so."""
        if self.test_share is not None:
            return self.test_share
        return 0.3 if rows >= 50 else 0.0

    @model_validator(mode="after")
    def _leaves_training_rows(self) -> Self:
        if self.validation_share + (0.3 if self.test_share is None else self.test_share) > 0.95:
            raise ValueError(
                "data.test_share and data.validation_share leave too few rows to train on. "
                "Together they may be at most 0.95."
            )
        return self
