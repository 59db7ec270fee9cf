"""The network of one of our runs, rebuilt in PyTorch with the same weights and recipe."""

import numpy as np
import torch
from torch import nn

from learnscope.base.arrays import Reals
from learnscope.models.network.images.model import ImageModel
from learnscope.runs.run import Run


class Peer:
    """For ReLU, softmax, and SGD or momentum."""

    def __init__(self, run: Run, layout: torch.memory_format, fused: bool = False) -> None:
        model, values = run.learner.model(), run.experiment.values
        assert isinstance(model, ImageModel)
        shape, layers = model.shape, list[nn.Module]()
        for at in range(1, len(shape.layers)):
            matrix = torch.tensor(shape.matrix(model.members[0], at))
            weights, biases = matrix[:, :-1], matrix[:, -1]
            layer: nn.Conv2d | nn.Linear
            if at < len(shape.grids):
                weights = weights.reshape(len(matrix), 5, 5, -1).permute(0, 3, 1, 2)
                layer = nn.Conv2d(weights.shape[1], len(matrix), 5)
                layers += [layer, nn.MaxPool2d(2), nn.ReLU(inplace=True)]
            else:
                if at == len(
                    shape.grids
                ):  # our maps lie side by side, and theirs one after another
                    weights = (
                        weights.reshape(len(matrix), *shape.grids[-1])
                        .permute(0, 3, 1, 2)
                        .flatten(1)
                    )
                    layers.append(nn.Flatten())
                layer = nn.Linear(weights.shape[1], len(matrix))
                layers += [layer, nn.ReLU(inplace=True)]
            layer.load_state_dict({"weight": weights, "bias": biases})
        self.network = nn.Sequential(*layers[:-1]).to(memory_format=layout)
        self._layout, self._smoothing = layout, values["training.smoothing"]
        parameters = list(self.network.parameters())
        self.optimiser = torch.optim.SGD(
            [
                {"params": parameters[::2], "weight_decay": values["training.l2"]},
                {"params": parameters[1::2]},
            ],
            lr=values["training.learning_rate"],
            momentum=0.9 * (values["training.optimizer"] == "momentum"),
            fused=fused,
        )

    def images(self, pixels: Reals) -> torch.Tensor:
        scaled = torch.from_numpy(np.divide(pixels, 255, dtype=np.float32))
        return scaled.reshape(-1, 1, 28, 28).contiguous(memory_format=self._layout)

    def step(self, images: torch.Tensor, labels: torch.Tensor) -> None:
        self.optimiser.zero_grad()
        sums = self.network(images)
        nn.functional.cross_entropy(sums, labels, label_smoothing=self._smoothing).backward()
        self.optimiser.step()
