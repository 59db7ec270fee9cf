"""What another package needs to add a learner. docs/architecture.md walks through one.

Subclass `OnlineLearner` and `Model`, and name a `Kind` in the entry-point group
`learnscope.learners`. A setting's range is pydantic's, as in
`Annotated[float, Field(gt=0), Setting("Width", "What it means.", slider=(0.1, 10))]`.
"""

from pydantic import Field

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError
from learnscope.base.settings import Setting, Settings
from learnscope.data.source import Rows, Source
from learnscope.models.explanation import Arithmetic, Explanation, Working
from learnscope.models.kind import Kind, Pace
from learnscope.models.learner import Learner, LearnerEvent, ModelSettings, Snapshot, Stop, Until
from learnscope.models.model import Model
from learnscope.models.online import OnlineLearner, State

__all__ = [
    "Arithmetic",
    "Explanation",
    "Field",
    "Floats",
    "InputError",
    "Kind",
    "Learner",
    "LearnerEvent",
    "Model",
    "ModelSettings",
    "OnlineLearner",
    "Pace",
    "Rows",
    "Setting",
    "Settings",
    "Snapshot",
    "Source",
    "State",
    "Stop",
    "Until",
    "Working",
]
