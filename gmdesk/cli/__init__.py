"""The command line: arguments and exit codes.

Each command imports what it needs when it runs, so that none pays for another's libraries.
"""

import errno
import io
import os
import sys

from gmdesk.base.errors import Refusal, stopped_on
from gmdesk.base.files import cause
from gmdesk.base.text import clean
from gmdesk.cli.group import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="gmdesk", windows_expand_args=False)
        finally:
            sys.stdout.flush()  # Left to Python's exit, a failure would be printed as a traceback.
    except KeyboardInterrupt:
        sys.exit("\nAborted!")  # As Click says it.
    except Refusal as refusal:
        sys.exit(clean(str(refusal)))
    except OSError as error:
        # Files are refused by name where they are used, so only a standard stream should fail here.
        sys.exit(stopped_on(error) if error.filename else _stream_failed(error))
    except Exception as error:
        sys.exit(stopped_on(error))


def _stream_failed(error: OSError) -> int | str:
    """The exit code or message. A reader that has had enough, as `head` does, is no news."""
    # What is still buffered would fail again as Python exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return 1
    return f"gmdesk had to stop: {cause(error)}. Your save is safe."
