"""Coins, and how a price is paid with those that someone has."""

from collections import Counter
from collections.abc import Mapping

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.sheets.things import pile_key

Amount = Mapping[str, int]
"""How many of each coin, by its name."""


class Coin(Value, frozen=True):
    name: str
    worth: int
    """In the smallest coin, of which there must be one."""
    short: str = ""
    in_change: bool = True

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(
            filter(None, (self.name, self.short, f"{self.name} pieces", f"{self.name} coins"))
        )


USUAL_COINS = (Coin("gold", 100, "gp"), Coin("silver", 10, "sp"), Coin("copper", 1, "cp"))


class Coinage:
    def __init__(self, coins: tuple[Coin, ...]) -> None:
        self.coins = sorted(coins, key=lambda each: -each.worth)
        self._worth = {each.name: each.worth for each in self.coins}

    def named(self, name: str) -> Coin | None:
        key = pile_key(fold(name))
        return next((it for it in self.coins if key in map(pile_key, it.spellings)), None)

    def worth(self, amount: Amount) -> int:
        return sum(self._worth[name] * count for name, count in amount.items())

    def text(self, amount: Amount) -> str:
        """`1 gold, 2 silver`."""
        return ", ".join(f"{amount[name]:,} {name}" for name in self._worth if amount.get(name))

    def paying(self, purse: Amount, price: Amount) -> dict[str, int]:
        """What a purse that is worth enough gains and loses of each coin, change included.

        The coins that the price names go first. After those it spends small ones if they suffice,
        and otherwise breaks the least of the large ones.
        """
        paid = Counter({name: min(count, purse.get(name, 0)) for name, count in price.items()})
        while (owed := self.worth(price) - self.worth(paid)) > 0:
            left = {name: purse.get(name, 0) - paid[name] for name in self._worth}
            small = {name: n for name, n in left.items() if n and self._worth[name] <= owed}
            large = [name for name, n in left.items() if n and name not in small]
            if self.worth(small) >= owed or not large:
                name = next(iter(small))
                paid[name] += min(small[name], owed // self._worth[name])
            else:
                paid[large[-1]] += 1
        for coin in (each for each in self.coins if each.in_change):
            count, owed = -owed // coin.worth, -(-owed % coin.worth)
            paid[coin.name] -= count
        return {name: -count for name, count in paid.items() if count}
