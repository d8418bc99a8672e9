"""The Cortex ladder of ratings: d0, d2 … d12, d12+d2 … with no top."""

from functools import lru_cache

_STEPS_TO_D12 = 6


@lru_cache(maxsize=256)
def rating_at(step: int) -> str:
    """The rating on a step of the ladder: 1 is `d2`, 7 is `d12+d2`, and below 1 is `d0`."""
    twelves, rest = divmod(max(step, 0), _STEPS_TO_D12)
    return "+".join(["d12"] * twelves + ([f"d{rest * 2}"] if rest else [])) or "d0"


@lru_cache(maxsize=256)
def highest(rating: str) -> int:
    """The most that a rating can roll."""
    return sum(int(die[1:]) for die in rating.split("+"))


def step_of(rating: str) -> int:
    return highest(rating) // 2


def stepped(rating: str, steps: int) -> str:
    return rating_at(step_of(rating) + steps)
