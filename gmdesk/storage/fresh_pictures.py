"""Writing a picture afresh: upright, and with no comment, place or thumbnail left in it."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from gmdesk.base.errors import Refusal

MAX_PIXELS = 50_000_000
"""In all of its frames together."""
# Only kinds that can hold no script, whatever their files are called.
_KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_QUALITY = 90


def kind_of(content: bytes, name: str) -> str:
    """Only its header is read. `name` is for a refusal."""
    with _opened(content, name) as picture:
        return _KINDS[picture.format or ""]


def afresh(content: bytes, name: str) -> bytes:
    with _opened(content, name) as picture:
        kind = _KINDS[picture.format or ""]
        frames: list[Image.Image] = []
        durations = []
        # A camera's further frames are previews and depth maps.
        for frame in [picture] if kind == "jpeg" else ImageSequence.Iterator(picture):
            _require_few(frame.width * frame.height * (len(frames) + 1), name)
            frames.append(_bare(frame))
            durations.append(frame.info.get("duration", 100))
        options: dict[str, object] = {"quality": _QUALITY}
        if frames[1:]:
            options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
            options |= {"loop": picture.info["loop"]} if "loop" in picture.info else {}
        written = io.BytesIO()
        frames[0].save(written, kind, **options)
        return written.getvalue()


def _bare(frame: Image.Image) -> Image.Image:
    pixels = ImageOps.exif_transpose(frame)
    if pixels.has_transparency_data:
        # What was rubbed out of a map is still there under its transparency.
        pixels = Image.alpha_composite(Image.new("RGBA", pixels.size), pixels.convert("RGBA"))
    elif pixels.mode not in ("1", "L", "I;16", "P", "RGB"):
        pixels = pixels.convert("RGB")
    pixels.info = {}
    return pixels


@contextmanager
def _opened(content: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as picture,
        ):
            _require_few(picture.width * picture.height, name)
            yield picture
    except UnidentifiedImageError as error:
        raise Refusal(f"{name} is not a PNG, JPEG, GIF or WebP picture.") from error
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(f"{name} is damaged. Save it again from a picture viewer.") from error


def _require_few(pixels: int, name: str) -> None:
    if pixels > MAX_PIXELS:
        raise _too_large(name)


def _too_large(name: str) -> Refusal:
    return Refusal(f"{name} has more than the limit of {MAX_PIXELS // 1_000_000} million pixels.")
