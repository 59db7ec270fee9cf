"""Names for the array types that cross module boundaries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Reals = NDArray[Any]
"""`Floats` or `Singles`, for code that serves both."""
Labels = NDArray[np.int32]
"""Class numbers, counting from 0 in sorted order."""
Targets = NDArray[Any]
"""`Labels` for classification, `Floats` for regression."""
Index = NDArray[np.uint32]
"""Row numbers. Unsigned, so that compiled loops need not allow for negative indexing."""
Ids = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
