"""Content hashes: the names of cached replies, indexes, rubric versions and run inputs."""

import hashlib

from pydantic_core import to_json


def digest(*parts: object) -> str:
    """A 128-bit hash of JSON values or models. The order of a mapping's keys counts."""
    return hashlib.blake2b(to_json(parts), digest_size=16).hexdigest()
