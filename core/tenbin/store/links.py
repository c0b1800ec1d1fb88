"""The links that open a shared dashboard.

They are kept in a file beside the database: every click is checked against them, and a run may hold the database.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tenbin.config.settings import Role
from tenbin.errors import TenbinError
from tenbin.files import write_whole
from tenbin.records import Record
from tenbin.store.database import Store

LINKS_FILE = "links.json"


class Link(Record):
    id: str
    role: Role
    name: str | None  # whom it is for
    token_hash: str
    created: float  # Unix time
    expires: float | None


class Links(BaseModel):
    url: str | None = None  # where the dashboard was last shared
    links: list[Link] = []


def load_links(home: Path) -> Links:
    path = home / LINKS_FILE
    try:
        return Links.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Links()
    except ValidationError:
        raise TenbinError("{path} is damaged. Delete it, and make new links.", path=path) from None


@contextmanager
def editing_links(store: Store) -> Iterator[Links]:
    """What the block leaves in them is saved."""
    with store.lock("links"):
        kept = load_links(store.home)
        yield kept
        write_whole(store.home / LINKS_FILE, kept.model_dump_json(indent=1).encode())
