"""Adam with Nesterov momentum (Dozat, 2016), the optimizer that Veyn used."""

from typing import Any

from thinc.api import Optimizer

_B1, _B2 = 0.9, 0.999


class Nadam(Optimizer):
    """It works out each step, and has thinc's plain gradient descent take it."""

    def __init__(self, learn_rate: float) -> None:
        super().__init__(
            learn_rate, beta1=0.0, beta2=0.0, L2=0.0, grad_clip=0.0, use_averages=False
        )
        self._moments: dict[Any, tuple[Any, Any, int]] = {}

    def __call__(self, key: Any, weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        first, second, n = self._moments.get(key, (0, 0, 0))
        first, second, n = (
            _B1 * first + (1 - _B1) * gradient,
            _B2 * second + (1 - _B2) * gradient**2,
            n + 1,
        )
        self._moments[key] = first, second, n
        ahead = _B1 / (1 - _B1 ** (n + 1)) * first + (1 - _B1) / (1 - _B1**n) * gradient
        gradient[...] = ahead / ((second / (1 - _B2**n)) ** 0.5 + self.eps)
        return super().__call__(key, weights, gradient, lr_scale=lr_scale)
