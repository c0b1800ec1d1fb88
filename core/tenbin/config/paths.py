"""Keeping the server's folders out of messages that others read."""

import re
from pathlib import Path

from tenbin.config.settings import home_folder

# The folders of an absolute path, up to its last name. What follows a host or a word is a URL's or a relative one.
_FOLDERS = re.compile(r"""((?<![\w/.}…~-])/|\b[A-Za-z]:\\+|\\\\(?=\w)|…[/\\]+)([^\s/\\'":]+[/\\]+)+""")


def without_paths(message: str) -> str:
    """Each absolute path cut to its last name."""
    # These go first and by name, since a path with a space in it has no end that a pattern could find.
    own = {home_folder(), Path.cwd(), Path.home()}
    for folder in sorted((str(path) for path in own if len(path.parts) > 2), key=len, reverse=True):
        message = re.sub(rf"{re.escape(folder)}(?![\w-])", "…", message)
    return _FOLDERS.sub("…/", message)
