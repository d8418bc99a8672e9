"""A player's phone, without the wire."""

from itertools import count

from gmdesk.desk.players.offers import OfferViews, ask_view
from gmdesk.desk.players.requests import AnswerRequest, OfferRequest
from gmdesk.views.players.known import known_self

_ids = count()


def offers_to(desk, seat):
    one = desk.game.characters.get(seat)
    return OfferViews().of(desk.game, known_self(desk.save, desk.game, one)) if one else ()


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
    options = [option for row in form.rows for option in row.options]
    return tuple(next(o.key for o in options if o.label.startswith(label)) for label in labels)
