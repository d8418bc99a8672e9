"""Timing that the benchmarks share."""

import time
from collections.abc import Callable, Collection
from statistics import median


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def in_turns(measures: Collection[Callable[[], float]], rounds: int) -> list[float]:
    """The median of each. They take turns, so that a busy machine slows all alike."""
    times = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def report(what: str, times: list[float], baseline: list[float], note: str = "") -> None:
    figures = f"{median(times) * 1000:8.1f} ms against {median(baseline) * 1000:8.1f} ms"
    print(f"{what:<54}{figures}  ×{median(times) / median(baseline):.2f} {note}", flush=True)
