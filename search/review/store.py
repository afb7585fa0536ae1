"""Keeps a review beside its game, for as long as neither the game nor the engine changes.

That file is safe to delete, so the group's record, on which its level rests, has its own copy.

The review's work is counted in iterations, so it does not depend on the computer's speed or cores.
"""

from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final

import orjson

import advisor.rules
import search
from advisor.record import Game, library
from advisor.record.atomic import write_atomically
from advisor.record.positions import decode_as
from advisor.words.kept import as_data
from search.review.findings import Review

_MOST_BYTES: Final = 16 << 20
_ENGINE_FILES: Final = (".py", ".npz", ".json")


@cache
def engine_fingerprint() -> str:
    """Of the weights, the kernel, the rest of the search, and the rules."""
    digest = sha256()
    for package in (search, advisor.rules):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in _ENGINE_FILES:
                digest.update(path.read_bytes())
    return digest.hexdigest()


def fetch(game: Game, path: Path | None) -> Review | None:
    """The review of this very game by this very engine, if one was kept."""
    kept = (_read(place, _key(game)) for place in _places(game, path))
    return next(filter(None, kept), None)


def last_review(path: Path) -> Review | None:
    """Whatever was kept last, though the game or the engine may have changed since."""
    beside, record = library.review_path(path), library.record_path(path)
    review = _read(beside, None)
    if review and record and not record.exists():  # kept by a release that had no record
        with suppress(OSError):
            _write(record, beside.read_bytes())
    return review or (_read(record, None) if record else None)


def keep(review: Review, game: Game, path: Path | None) -> None:
    """A review that cannot be kept is only slower the next time, so this never fails."""
    body = orjson.dumps(review, as_data)
    header = orjson.dumps({"key": _key(game), "sha256": sha256(body).hexdigest()})
    data = b"%s\n%s\n" % (header, body)
    if path and (record := library.record_path(path)):
        _write(record, data)
    for place in _places(game, path):
        if _write(place, data):
            return


def _write(place: Path, data: bytes) -> bool:
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(place, data)
    except OSError:
        return False
    return True


def _key(game: Game) -> str:
    return f"{game.fingerprint}/{engine_fingerprint()}"


def _places(game: Game, path: Path | None) -> list[Path]:
    """Beside the game. One that has no file, or a read-only folder, falls back on the library."""
    spare = library.home() / "reviews" / f"{game.fingerprint[:32]}.review"
    return [library.review_path(path), spare] if path and path.is_file() else [spare]


def _read(place: Path, key: str | None) -> Review | None:
    try:
        with place.open("rb") as file:
            first, body = file.read(_MOST_BYTES).splitlines()
        header = orjson.loads(first)
        if header["sha256"] != sha256(body).hexdigest() or key not in (None, header["key"]):
            return None
        return _decoded(body)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


@lru_cache(maxsize=32)  # the group's level reads its recent reviews again and again
def _decoded(body: bytes) -> Review:
    data = orjson.loads(body)
    for moment in data["moments"]:  # the second release kept a figure that is gone
        (moment["judgement"] or {}).pop("gain", None)
    review: Review = decode_as(Review, data)
    return review
