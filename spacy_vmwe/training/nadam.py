"""Adam with Nesterov momentum (Dozat, 2016), the optimizer that Veyn used."""

from typing import Any

from thinc.api import Optimizer


class Nadam(Optimizer):
    def _adam(
        self, ops: Any, weights: Any, gradient: Any, lr_scale: float, key: Any, nr_upd: int
    ) -> tuple[Any, Any]:
        b1, b2 = self.b1, self.b2
        first = self.mom1[key] = b1 * self.mom1.get(key, 0) + (1 - b1) * gradient
        second = self.mom2[key] = b2 * self.mom2.get(key, 0) + (1 - b2) * gradient**2
        ahead = b1 / (1 - b1 ** (nr_upd + 1)) * first + (1 - b1) / (1 - b1**nr_upd) * gradient
        scale = ops.xp.sqrt(second / (1 - b2**nr_upd)) + self.eps
        weights -= lr_scale * self.learn_rate * ahead / scale
        return weights, gradient
