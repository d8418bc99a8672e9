"""The exact odds of any roller, found by giving it every run of faces in turn."""

from collections import defaultdict
from fractions import Fraction

from gmdesk.dice import FUDGE


class _NeedsFace(Exception):
    pass


def enumerated(roller, most_faces=100):
    """The chance of each thing that `roller(draw)` returns, and of a run that was cut short."""
    chances, cut = defaultdict(Fraction), Fraction(0)
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        supply = iter(faces)

        def draw(sides, supply=supply):
            if (face := next(supply, None)) is not None:
                return face
            raise _NeedsFace(sides)

        try:
            chances[roller(draw)] += Fraction(1, ways)
        except _NeedsFace as need:
            (sides,) = need.args
            if len(faces) == most_faces:
                cut += Fraction(1, ways)
            else:
                shown = (-1, 0, 1) if sides == FUDGE else range(1, sides + 1)
                waiting += [((*faces, face), ways * len(shown)) for face in shown]
    return dict(chances), cut


def chance(chances, holds):
    return sum(each for outcome, each in chances.items() if holds(outcome))
