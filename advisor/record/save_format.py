"""The format of a saved game: JSON Lines, a header and then one line for each change.

Every line carries a summary of the game after it, so a list of games reads only last lines.
Format 2 adds the lines of a deck-only game. A file that holds none of them stays format 1.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Final, TypeAlias, TypeVar

import orjson

from advisor.notation import Go, canonical, parse
from advisor.notation.parser import parse_saved
from advisor.notation.tokens import tidy_name
from advisor.record import positions
from advisor.record.errors import RecordError, located
from advisor.record.history import Cause, Change, History, SavedEntry
from advisor.record.limits import MAX_ENTRIES
from advisor.record.owners import Owners
from advisor.rules.deck_only.entries import is_deck_only
from advisor.rules.entries import NewGame, unforced
from advisor.rules.options import Options
from advisor.rules.pieces import Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, Result, State

FORMAT: Final = "pandemic-advisor"
VERSION: Final = 2
HEADER, DECK_ONLY_HEADER = (orjson.dumps({"format": FORMAT, "version": v}) + b"\n" for v in (1, 2))

_TORN: Final = "The last line was cut short while it was saved. All the rest is there."
_DAMAGED: Final = "This line is damaged. The game is opened up to the line before it."
_BAD_POSITION: Final = "The position in this line is damaged. It is worked out from the entries."

Meta: TypeAlias = dict[str, str | int]
_Reader: TypeAlias = Callable[[str, bool], SavedEntry]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Summary:
    options: Options | None = None  # None: there is no entry
    players: tuple[Player, ...] = ()  # roles and names only
    turn: int = 0
    result: Result | None = None
    meta: Meta = field(default_factory=dict)

    @classmethod
    def of(cls, state: State | None, turn: int, meta: Meta) -> "Summary":
        if state is None:
            return cls(meta=meta)
        players = tuple(Player(player.role, player.name) for player in state.players)
        return cls(state.options, players, turn, state.result, meta)


@dataclass
class Contents:
    """What could be read of a saved game."""

    history: History = field(default_factory=History)
    meta: Meta = field(default_factory=dict)
    lines: int = 0  # after the header
    notices: list[str] = field(default_factory=list)
    damaged: bool = False  # something that was saved whole could not be read


def checked_meta(meta: Mapping[str, object]) -> Meta:
    checked = {key: value for key, value in meta.items() if isinstance(value, str | int)}
    if len(checked) < len(meta):
        raise TypeError("a fact about a game is a text or a whole number")
    orjson.dumps(checked)  # a TypeError now is better than a game that cannot be saved
    return checked


def header_for(records: Iterable[SavedEntry]) -> bytes:
    return DECK_ONLY_HEADER if any(is_deck_only(record.entry) for record in records) else HEADER


def write_line(number: int, change: Change | None, summary: Summary | None) -> bytes:
    """Without a change, the line only renews the summary."""
    line: dict[str, object] = {"n": number}
    if change:
        records = [_record_json(record) for record in change.records]
        line |= {"do": change.cause, "keep": change.keep, "add": records}
        line |= {key: value for key in ("by", "depth") if (value := getattr(change, key))}
    if summary:
        line["summary"] = {
            "game": summary.options and canonical(NewGame(summary.options)),
            "players": [[player.role, player.name] for player in summary.players],
            "turn": summary.turn,
            "result": summary.result,
            "meta": summary.meta,
        }
    return orjson.dumps(line) + b"\n"


def _record_json(record: SavedEntry) -> dict[str, object]:
    data: dict[str, object] = {"line": canonical(record.entry)}
    if record.marks:
        data["marks"] = sorted(record.marks)
    if record.owners:
        data["owners"] = record.owners
    if state := record.state:
        data["position"] = positions.encode(state)
    return data


def check_header(line: str | bytes, source: object) -> None:
    try:
        header = orjson.loads(line)
        is_ours, version = header["format"] == FORMAT, _typed(header["version"], int)
    except (ValueError, LookupError, TypeError):
        is_ours, version = False, 0
    if not is_ours or version < 1:
        raise RecordError(source, "This is not a saved game, or its first line is damaged.", 1)
    if version > VERSION:
        raise RecordError(
            source,
            f"This game was saved in format {version} by a newer version of Pandemic Advisor; "
            f"this one reads up to format {VERSION}. Upgrade to open it.",
            1,
        )


def read(text: str, source: object) -> Contents:
    """Reads as far as the lines are sound. Only the present game's positions are decoded."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    check_header(filled[0][1] if filled else "", source)
    contents = Contents()
    # Each edit of the past repeats every later entry.
    plain = cache(lambda line, deck_only: SavedEntry(parse_saved(line, deck_only)))
    added_in: list[int] = []  # the line of each entry
    for number, line in filled[1:]:
        try:
            change = _read_line(line, contents, plain)
        except (ValueError, LookupError, TypeError, Refusal):
            is_torn = number == len(lines)  # it has no line end
            contents.damaged |= not is_torn
            contents.notices.append(located(source, _TORN if is_torn else _DAMAGED, number))
            break
        if change:
            added_in[change.keep :] = [number] * len(change.records)
        if len(contents.history.records) > MAX_ENTRIES:
            raise RecordError(source, f"A game can have at most {MAX_ENTRIES:,} entries.", number)
    _decode_positions(contents, added_in, source)
    return contents


def _decode_positions(contents: Contents, added_in: list[int], source: object) -> None:
    records, damaged = contents.history.records, []
    for index, record in enumerate(records):
        if record.position is not None:
            records[index] = replace(record, position=record.state)
            if records[index].position is None:
                damaged.append(added_in[index])
    if damaged:
        contents.damaged = True
        contents.notices.insert(0, located(source, _BAD_POSITION, damaged[0]))


def _read_line(text: str, contents: Contents, plain: _Reader) -> Change | None:
    line = _typed(orjson.loads(text), dict)
    if line["n"] != contents.lines + 1:
        raise ValueError("a line is missing or repeated")
    meta, change = contents.meta, None
    if "summary" in line:
        meta = checked_meta(_typed(line["summary"]["meta"], dict))
    if line.keys() - {"n", "summary"}:
        keep, records = _typed(line["keep"], int), list[SavedEntry]()
        for data in _typed(line["add"], list):
            first = (contents.history.records if keep else records)[:1]
            records.append(_read_record(data, plain, bool(first) and is_deck_only(first[0].entry)))
        by, depth = _typed(line.get("by", ""), str), _typed(line.get("depth", 0), int)
        change = Change(keep, tuple(records), Cause(line["do"]), by, depth)
        _check_fit(change, contents.history)
        contents.history.apply(change)
    contents.meta = meta
    contents.lines += 1
    return change


def _read_record(data: Any, plain: _Reader, deck_only: bool) -> SavedEntry:
    record = plain(_typed(data["line"], str), deck_only)
    if len(data) == 1:
        return record
    marks = frozenset(_typed(mark, str) for mark in _typed(data.get("marks", []), list))
    position = orjson.dumps(data["position"]) if "position" in data else None
    owners = positions.decode_as(Owners, _typed(data["owners"], dict)) if "owners" in data else None
    return SavedEntry(record.entry, marks, position, owners)


def _check_fit(change: Change, history: History) -> None:
    if not 0 <= change.keep <= len(history.records):
        raise ValueError("it keeps more entries than there are")
    for index, record in enumerate(change.records, change.keep):
        entry = unforced(record.entry)
        if isinstance(entry, Go) or isinstance(entry, NewGame) != (index == 0):
            raise ValueError("no game has this entry here")
        if index == 0:
            apply(None, record.entry)


def read_summary(text: bytes) -> Summary:
    """The summary in one line. Raises `ValueError` if it has none."""
    try:
        data = orjson.loads(text)["summary"]
        game = data["game"] and parse(_typed(data["game"], str))
        return Summary(
            game.options if isinstance(game, NewGame) else None,
            tuple(Player(Role(role), name and tidy_name(name)) for role, name in data["players"]),
            _typed(data["turn"], int),
            Result(data["result"]) if data["result"] else None,
            checked_meta(data["meta"]),
        )
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("no summary") from error


def _typed(value: object, kind: type[_T]) -> _T:
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not a {kind.__name__}")
    return value
