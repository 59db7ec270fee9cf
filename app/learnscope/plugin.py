"""What another package needs to add a learner. docs/architecture.md walks through one."""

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
