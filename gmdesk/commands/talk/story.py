"""The table talk for notes, whispers and sessions."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, ENDS, HEROES, Part, Talk

NOTE_TALK = (
    Talk(
        "note",
        (
            "note, gmnote, memo, remember, note to self, w gm, whisper gm, gm note,"
            " private note, secret note",
        ),
        (Part("text", Slot.TEXT, led_by="that, text, m, message, saying"),),
        "add, make, write, take, private, gm, secret, for me, just for me, for myself,"
        " for my eyes only,"
        " jot, to myself, new, down",
    ),
)
SAY_TALK = (Talk("say", ("announce, narrate, broadcast",), (Part("text", Slot.TEXT),), guess=True),)
THREAD_TALK = (
    Talk(
        "thread done",
        ("close, resolve, finish", "thread"),
        (Part("text", Slot.TEXT, led_by="about"),),
        guess=True,
    ),
    Talk("thread", ("new, add, open", "thread"), (Part("text", Slot.TEXT),)),
)
_LISTENERS = replace(HEROES, several=False, follows=CUE, trailed_by="'s player")
_MESSAGE = Part("text", Slot.TEXT, led_by="message, msg, m, text, saying", follows="who")
TELL_TALK = (
    Talk("tell", ("send",), (_LISTENERS, replace(_MESSAGE, marked=True)), "private, secret"),
    Talk(
        "tell",
        ("whisper, w, tell, dm, pm, msg, message, text, note to, pass a note",),
        (
            _LISTENERS,
            _MESSAGE,
        ),
        "private, privately, secretly, secret, in secret, in private, quietly, only, alone,"
        " pass, slip",
        outranks=True,
    ),
)
SESSION_TALK = (
    Talk(
        "session end",
        (
            f"{ENDS}, that's it, that's all, that's a wrap, call it",
            "session, sesh, sess, tonight, night, today, game",
        ),
        also="for, is, this, here, there, are",
        plain=True,
    ),
    Talk("session next", ("start, begin, new, next", "session, sesh"), plain=True),
)
