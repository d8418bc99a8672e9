"""Pictures and passages that the players are handed."""

import io

import pytest
from PIL import Image, PngImagePlugin

from gmdesk.desk import Desk
from gmdesk.desk.players.seats import Seats
from gmdesk.engine.state.game import Game
from gmdesk.storage import SaveWriter, fresh_pictures, pictures
from gmdesk.storage.repair.rebuild import repair
from gmdesk.views.exports import recap
from gmdesk.views.players.seat import TV
from gmdesk.views.players.text import table_text
from tests.engine.table import CASES, play


def drawn(picture, kind, **options):
    written = io.BytesIO()
    picture.save(written, kind, **options)
    return written.getvalue()


PNG = drawn(Image.new("RGB", (4, 2), "red"), "png")
PAGES = """\
# The Mill

## Xyzzy Note

The GM reads xyzzy here.

> Meet me at [[Xyzzy Crypt|the mill]]. <!-- xyzzy -->

## Xyzzy Crypt

> One.

> Two.

## Letter

> Burn this.

## Letter to Mira

Dear Mira,

> [!gm] Xyzzy forged it.
xyzzy runs on.

<div class="secret">

xyzzy

</div>

```
xyzzy
```

Come *soon* `fight xyzzy x2` (GM: xyzzy). ![xyzzy](art/xyzzy.png)

GM note: xyzzy

More xyzzy.

## Secrets

It was xyzzy.
"""


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "mill" / "art").mkdir(parents=True)
    (tmp_path / "mill" / "README.md").write_text(PAGES, encoding="utf-8")
    (tmp_path / "mill" / "art" / "xyzzy map.png").write_bytes(PNG)
    (tmp_path / "mill" / "art" / "drawing.png").write_bytes(b"<svg/>")
    with Desk(SaveWriter.create(tmp_path / "save", Game("cortex"))) as made:
        play(made, f"import pc {CASES}/party.md", f"adventure {tmp_path}/mill", "new npc Guard")
        yield made


def seat_ids(desk):
    return [TV, *(one.id for one in desk.game.party)]


def held(desk):
    """By the TV, Mira and Bram."""
    return [view.handouts for view in Seats(desk.save.folder).views(seat_ids(desk)).values()]


def served(desk, name, folder=None):
    seats = Seats(folder or desk.save.folder)
    return [(found := seats.picture(seat, name)) and found.content for seat in seat_ids(desk)]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("handout note", "Meet me at the mill."),
        ("handout xyzzy crypt passage 2", "Two."),
        ('handout "Letter to Mira" whole', "Dear Mira,\n\nCome soon."),
    ],
)
def test_a_page_gives_only_the_players_words_and_the_preview_has_them(desk, line, text):
    assert desk.preview(line).passage == text
    play(desk, line)
    assert [[(each.title, each.text) for each in seat] for seat in held(desk)] == [[("", text)]] * 3


def test_the_gm_is_told_beforehand_that_a_page_is_cut(desk):
    assert "left out" in desk.preview('handout "Letter to Mira" whole').caution


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("handout crypt", "has 2 passages"),
        ("handout crypt passage 3", "has 2 passages"),
        ('handout "Letter to Mira"', "add: whole"),
        ("handout note whole", "the rest of it is yours"),
        ("handout secrets whole", "all yours"),
        ("handout letter to mira", "“letter” for Mira Vale or “letter to mira” for everyone"),
        ("handout note mria", "Did you mean Mira Vale?"),
        ("handout note guard", "has no player"),
        ("handout note secret", "cannot be secret"),
        ("handout drawing.png", "is not a PNG, JPEG, GIF or WebP picture"),
        ("handout README.md", "is not a PNG, JPEG, GIF or WebP picture"),
        ("handout lost.png mira", "Cannot read lost.png"),
        ("handout xyzzy map.png whole", "it is for a page"),
        ("handout off", "no handouts"),
    ],
)
def test_what_is_in_doubt_is_refused(desk, line, why):
    reply = desk.run(line)
    assert not reply.ok and why in reply.text
    assert not (desk.save.folder / "handouts").exists()


def test_a_picture_has_a_limit(desk, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BYTES", len(PNG) - 1)
    assert "larger than the limit" in desk.run("handout xyzzy map.png").text


def test_a_picture_is_served_only_to_those_who_hold_it(desk):
    line = 'handout "art/xyzzy map.png" mira titled A map'
    assert "only Mira Vale the picture xyzzy map.png" in desk.preview(line).subject
    assert not (desk.save.folder / "handouts").exists()
    play(desk, line)
    tv, (given,), bram = held(desk)
    assert (tv, bram, given.title, given.private) == ((), (), "A map", True)
    assert "xyzzy" not in repr(given)
    for line, holders in [
        ("note Hm", [None, PNG, None]),
        ("fix -2 handout xyzzy map.png bram", [None, None, PNG]),
        ("handout xyzzy map.png", [PNG] * 3),
        ("handout off", [None, None, PNG]),
        ("undo", [PNG] * 3),
        ("handout off map", [None] * 3),
    ]:
        play(desk, line)
        assert served(desk, given.picture) == holders, line


def test_a_picture_outlasts_its_original_and_a_repair(desk, tmp_path):
    play(desk, "handout xyzzy map.png")
    (tmp_path / "mill" / "art" / "xyzzy map.png").unlink()
    repair(desk.save.folder, tmp_path / "mended")
    assert served(desk, held(desk)[0][0].picture, tmp_path / "mended") == [PNG] * 3


def test_the_players_recap_has_a_passage_until_it_is_taken_back(desk):
    def recap_for(seat):
        reader = desk.review.reader(for_players=True, seat=seat)
        return "".join(recap.as_markdown(reader.recap("session:1")))

    play(desk, "say Dusk.", "handout note mira", "handout crypt passage 1", "session next")
    assert "Meet me" in recap_for("mira") and "xyzzy" not in recap_for("mira").lower()
    assert "One." in recap_for("bram") and "Meet me" not in recap_for("bram")
    play(desk, "handout off note")
    assert "Meet me" not in recap_for("mira")
    assert "Handout for Mira Vale: Xyzzy Note" in play(desk, "log kind:handout").text


def test_watch_says_that_there_is_one(desk):
    play(desk, "handout xyzzy map.png", "handout note mira")
    shown = table_text(Seats(desk.save.folder).views([TV])[TV].table)
    assert "A picture is handed out." in shown and "passage" not in shown


def test_pages_pictures_players_and_handouts_are_completed(desk):
    def offered(line):
        return [each.name for each in desk.complete(line).choices]

    assert offered("handout xy") == ["art/xyzzy map.png", "Xyzzy Note", "Xyzzy Crypt"]
    assert offered("handout note ") == ["Mira Vale", "Bram Oake", "party"]
    play(desk, "handout note")
    assert offered("handout off ") == ["Xyzzy Note"]


def handed_out(desk, path, content):
    path.write_bytes(content)
    play(desk, f"handout {path}")
    return served(desk, held(desk)[0][0].picture)[0]


def test_a_photograph_is_upright_and_has_no_place_or_comment(desk, tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "xyzzy"
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    taken = drawn(Image.new("RGB", (40, 20)), "jpeg", exif=exif, comment="xyzzy", xmp=b"xyzzy")
    content = handed_out(desk, tmp_path / "map.jpg", taken + b"xyzzy")
    picture = Image.open(io.BytesIO(content))
    assert (picture.size, dict(picture.getexif())) == ((20, 40), {}) and b"xyzzy" not in content


@pytest.mark.parametrize("kind", ["png", "gif", "webp"])
def test_a_moving_picture_keeps_its_frames_and_no_comment(desk, tmp_path, kind):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    (text := PngImagePlugin.PngInfo()).add_text("Note", "xyzzy")
    options = {"pnginfo": text, "comment": "xyzzy", "xmp": b"xyzzy", "append_images": [second]}
    source = drawn(first, kind, save_all=True, duration=50, **options)
    content = handed_out(desk, tmp_path / f"map.{kind}", source)
    assert b"xyzzy" in source and b"xyzzy" not in content
    assert Image.open(io.BytesIO(content)).n_frames == 2


def test_what_was_rubbed_out_of_a_map_is_gone(desk, tmp_path):
    source = drawn(Image.new("RGBA", (2, 2), (200, 10, 10, 0)), "png")
    content = handed_out(desk, tmp_path / "map.png", source)
    assert Image.open(io.BytesIO(content)).getpixel((0, 0)) == (0, 0, 0, 0)


def test_a_picture_that_an_older_save_kept_as_it_was_is_served_afresh(desk):
    name = f"{'0' * 32}.jpeg"
    (folder := desk.save.folder / "handouts").mkdir()
    (folder / name).write_bytes(drawn(Image.new("RGB", (4, 4)), "jpeg", comment="xyzzy"))
    assert b"xyzzy" not in desk.pictures.kept(name).content


def test_too_many_pixels_and_damage_are_refused(desk, tmp_path, monkeypatch):
    (tmp_path / "cut.png").write_bytes(drawn(Image.effect_noise((99, 99), 50), "png")[:900])
    assert "is damaged" in desk.run(f"handout {tmp_path / 'cut.png'}").text
    monkeypatch.setattr(fresh_pictures, "MAX_PIXELS", 7)
    assert "million pixels" in desk.run("handout xyzzy map.png").text
    assert held(desk)[0] == ()


def test_one_is_taken_back_by_its_title_or_from_one_player(desk, tmp_path):
    Image.new("L", (2, 2)).save(tmp_path / "a.png")
    play(
        desk, f"handout {tmp_path}/a.png titled A letter from home", "handout off letter from mira"
    )
    mira, bram = (each.id for each in desk.game.party)
    (left,) = desk.campaign.handouts().values()
    assert left.is_for(bram) and not left.is_for(mira)
    play(desk, "handout off a letter from home")
    assert not desk.campaign.handouts()
