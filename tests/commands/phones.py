"""A player's phone, without the wire."""

from itertools import count

from gmdesk.desk.players.offers import Offers, ask_view
from gmdesk.desk.players.requests import AnswerRequest, OfferRequest
from gmdesk.engine.history.log import RecentGames
from gmdesk.views.players.known import known_selves

_ids = count()


def offers_to(desk, seat):
    log, ones = desk.save, filter(None, [desk.game.characters.get(seat)])
    selves = known_selves(log, RecentGames(log), desk.game, desk.campaign, ones)
    return Offers().views(desk.game, selves[0]) if selves else ()


def any_choice(random, form):
    """The keys of one option in each row that is needed, and in some that are not."""
    keys = []
    for row in form.rows:
        is_asked = row.options and (not row.only_with or keys[0] in row.only_with)
        if is_asked and (row.required or random.random() < 0.3):
            keys.append(random.choice(row.options).key)
    return keys


class Phone:
    def __init__(self, desk, name):
        self.desk = desk
        self.seat = next(one.id for one in desk.game.party if one.name.startswith(name))

    @property
    def ask(self):
        return ask_view(self.desk.game, self.seat)

    @property
    def offers(self):
        return offers_to(self.desk, self.seat)

    @property
    def titles(self):
        return [each.title for each in self.offers]

    def answering(self, *labels, **dice):
        ask = self.ask
        return AnswerRequest(id=f"r{next(_ids)}", ask=ask.key, options=_keys(ask, labels), **dice)

    def taking(self, title, *labels, **dice):
        offer = next(each for each in self.offers if each.title.startswith(title))
        options = _keys(offer, labels)
        return OfferRequest(id=f"r{next(_ids)}", offer=offer.key, options=options, **dice)

    def dice_for(self, title, *labels):
        outcome = self.send(self.taking(title, *labels, which_dice=True))
        assert outcome.ok, outcome
        return " ".join(outcome.dice)

    def of_kind(self, kind):
        return [each.title for each in self.offers if each.kind == kind]

    def end_turn(self):
        return self.take("End my turn")

    def send(self, request):
        return self.desk.take_request(self.seat, request)

    def answer(self, *labels, **dice):
        return self._taken(self.answering(*labels, **dice))

    def take(self, title, *labels, **dice):
        return self._taken(self.taking(title, *labels, **dice))

    def _taken(self, request):
        """Gives the GM's reply."""
        outcome = self.send(request)
        assert outcome.ok, outcome
        return outcome.reply


def _keys(form, labels):
    """With whatever is chosen at first in the rows of which the labels name nothing."""
    keys, left = [], list(labels)
    for row in form.rows:
        if row.only_with and not set(row.only_with) & set(keys):
            continue
        picked = []
        for label in left[:]:
            fitting = [it.key for it in row.options if it.label.startswith(label)]
            if fitting and (row.several or not picked):
                picked.append(fitting[0])
                left.remove(label)
        keys += picked or [it.key for it in row.options if it.is_usual]
    everything = [it for row in form.rows for it in row.options]
    return (
        *keys,
        *(next(it.key for it in everything if it.label.startswith(each)) for each in left),
    )
