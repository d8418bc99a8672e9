"""Telling a question from an order. A question may show something, and never changes it."""

from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.heard import Heard


def opens_a_question(heard: Heard) -> bool:
    at = 0
    while heard[at].is_filler and heard[at].word not in ("is", "are", "we", "i", "the"):
        at += 1
    if heard[at].word == "do":  # `do the goblins…` asks, and `do 5 damage` does not.
        return bool(heard.mentions(Slot.GROUP, heard.past_filler(at + 1)))
    is_a_name = any(not each.doubt for each in heard.mentions(Slot.WHO, at))
    return heard[at].word in english.QUESTION_OPENERS and heard[at].kind == "word" and not is_a_name


def is_a_question(heard: Heard) -> bool:
    return opens_a_question(heard) or any(each.word == "?" for each in heard.pieces)
