"""Estimates with 95% confidence intervals. The same values always give the same interval."""

import math
import random
import statistics
from collections.abc import Callable, Sequence

from amr.bench.results import Estimate

_Z = statistics.NormalDist().inv_cdf(0.975)
_RESAMPLES = 1000
# Resampling fewer values gives an interval that looks far surer than it is.
_FEWEST_TO_RESAMPLE = 5


def share(passed: int, total: int) -> Estimate:
    """With Wilson's interval, which stays honest for small groups and at 0% and 100%."""
    value = passed / total
    centre = (passed + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * math.sqrt(passed * (1 - value) + _Z**2 / 4) / (total + _Z**2)
    return Estimate(value, min(value, max(0, centre - margin)), max(value, min(1, centre + margin)), total)


def bootstrap(values: Sequence[float], statistic: Callable[[Sequence[float]], float]) -> Estimate | None:
    if not values:
        return None
    ordered = sorted(values)
    if len(ordered) < _FEWEST_TO_RESAMPLE:
        return Estimate(statistic(ordered), None, None, len(ordered))
    draw = random.Random(0).choices
    resampled = sorted(statistic(draw(ordered, k=len(ordered))) for _ in range(_RESAMPLES))
    tail = _RESAMPLES // 40
    return Estimate(statistic(ordered), resampled[tail], resampled[-1 - tail], len(ordered))
