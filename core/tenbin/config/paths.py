"""Paths: as a file names them, and as a message that others read may show them."""

import re
from os.path import expanduser
from pathlib import Path

from tenbin.config.settings import home_folder

# The folders of an absolute path, up to its last name. What follows a host or a word is a URL's or a relative one.
_FOLDERS = re.compile(r"""((?<![\w/.}…~-])/|\b[A-Za-z]:\\+|\\\\(?=\w)|…[/\\]+)([^\s/\\'":]+[/\\]+)+""")


def located(name: str, folder: Path) -> Path:
    """What a file in `folder` means by a path, also if it was written on Windows."""
    return folder / expanduser(name.replace("\\", "/"))  # noqa: PTH111  Path.expanduser raises on ~draft.csv


def without_paths(message: str) -> str:
    """Each absolute path cut to its last name."""
    # These go first and by name, since a path with a space in it has no end that a pattern could find.
    own = {home_folder(), Path.cwd(), Path.home()}
    for folder in sorted((str(path) for path in own if len(path.parts) > 2), key=len, reverse=True):
        message = re.sub(rf"{re.escape(folder)}(?![\w-])", "…", message)
    return _FOLDERS.sub("…/", message)
