"""Writing about the world, and finding its clues. None of the writing begins a session."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.story import require_players
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.records import Subject


class WriteNote(Move, frozen=True):
    begins_session = False
    text: str

    def play(self, tx: Transaction) -> None:
        tx.emit(ev.Noted(self.text))


class ChangeSubject(Move, frozen=True):
    begins_session = False
    how: Literal["made", "described", "moved", "forgotten"]
    subject: Subject
    """With the text or the place that it is to have."""

    def play(self, tx: Transaction) -> None:
        given = self.subject
        subject = as_it_stands(tx, given)
        if self.how in ("made", "described"):
            subject = replace(subject, text=given.text)
        if self.how == "made":
            subject = replace(subject, known_as=given.known_as)
        if self.how in ("made", "moved"):
            subject = replace(subject, place=given.place)
        if (
            self.how == "moved"
            and given.kind == "person"
            and (gone := tx.campaign.off_stage(given.name))
        ):
            tx.emit(ev.Prepared(replace(gone, place=given.place), is_new=False))
        else:
            tx.emit(ev.SubjectChanged(subject, self.how))


def as_it_stands(tx: Transaction, subject: Subject) -> Subject:
    """Its record, which one that is only on a page does not have until play touches it."""
    return tx.campaign.subject(subject.kind, subject.name) or Subject(
        subject.kind, subject.name, place=subject.place, since=tx.number
    )


class FindClue(Move, frozen=True):
    clue: Subject
    finders: tuple[str, ...] = ()
    words: str = ""
    """The players' for it, if they are not the GM's."""

    def play(self, tx: Transaction) -> None:
        clue = as_it_stands(tx, self.clue)
        require_players(tx, self.finders)
        new = tuple(each for each in self.finders if each not in clue.finders)
        if clue.met and not (clue.finders and (new or not self.finders)):
            raise Refusal("They have found that already.")
        finders = (*clue.finders, *new) if new else ()
        met = clue.met or tx.game.here_and_now
        tx.emit(ev.ClueFound(replace(clue, met=met, finders=finders, known_as=self.words), new))
