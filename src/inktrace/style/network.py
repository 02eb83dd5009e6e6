"""A small fitted function from a few measurements to log odds."""

from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats


@dataclass(frozen=True)
class Network:
    """One hidden layer beside a linear term. It never extrapolates: inputs are held in range."""

    ranges: Floats
    """The least and the greatest value of each input that it was fitted on."""
    first: Floats
    """A row an output of the first layer, the linear term first; the last column is the bias."""
    second: Floats

    def __call__(self, inputs: Floats) -> Floats:
        """The first axis of `inputs` runs over the measurements, and any others over the cases."""
        cases = inputs.reshape(len(inputs), -1)
        held = np.clip(cases, self.ranges[:, :1], self.ranges[:, 1:], dtype=np.float32)
        layer = self.first[:, :-1] @ held
        layer += self.first[:, -1:]
        np.maximum(layer[1:], 0, out=layer[1:])
        return np.asarray(layer[0] + self.second @ layer[1:]).reshape(inputs.shape[1:])
