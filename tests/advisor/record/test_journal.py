import errno
import os
from dataclasses import replace

import orjson
import pytest

from advisor.record import (
    ADVISED,
    GameInUse,
    RecordError,
    export,
    files,
    from_lines,
    load,
    positions,
    resume,
    steps,
)
from advisor.record import journal as journal_module
from advisor.rules.entries import Treat
from advisor.rules.refusal import Refusal
from advisor.words.refusals_and_notes.lines import OnLines
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of

LINES = [*SETUP, *FIRST_TURN]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "friday.jsonl"
    with resume(path) as game:
        for line in LINES:
            game.enter(line)
    return path


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_an_entry_is_flushed_to_disk_before_it_is_acknowledged(path, monkeypatch):
    with resume(path) as game:
        on_disk = []
        monkeypatch.setattr(os, "fsync", lambda _: on_disk.append(lines_of(load(path))))
        game.enter("pass")
    assert on_disk == [[*LINES, "pass"]]


def test_marks_facts_edits_and_the_way_back_are_all_saved(path):
    with resume(path) as game:
        game.set_meta(seed=7)
        game.enter("drive chicago", marks=[ADVISED])
        game.delete(len(SETUP))
        game.enter("pass")
        game.undo()
    with resume(path) as again:
        assert list(again.steps) == list(game.steps)
        assert (again.meta, again.notices) == ({"seed": 7}, [])
        assert [step.line for step in again.redo()] == ["pass"]
        again.undo()
        again.undo()
    assert lines_of(load(path)) == [*LINES, "drive chicago"]


def test_nothing_is_written_before_the_first_entry(tmp_path):
    resume(tmp_path / "new.jsonl").close()
    assert not (tmp_path / "new.jsonl").exists()


def test_a_file_cut_anywhere_opens_with_every_whole_line(path):
    data = path.read_bytes()
    for size in range(data.index(b"\n") + 1, len(data), 97):
        game = files.from_bytes(data[:size], "cut")
        whole = data[: size + 1].count(b"\n") - 1
        assert lines_of(game) == LINES[:whole]
        assert bool(game.notices) == (b"\n" not in data[size - 1 : size + 1])


@pytest.mark.parametrize("cut", [1, 30])
def test_play_goes_on_after_a_torn_line(path, cut):
    path.write_bytes(path.read_bytes()[:-cut])
    with resume(path) as game:
        assert ("cut short" in "".join(game.notices)) == (cut > 1)
        game.enter("set outbreaks 2")
    again = load(path)
    assert (lines_of(again), again.notices) == (lines_of(game), [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: b"\0" * len(line) + b"\n",
        lambda line: b"",
        lambda line: b"[]\n",
        lambda line: line.replace(b"miami", b"mi\xffmi"),
        lambda line: line.replace(b"drive", b"dribe"),
        lambda line: line.replace(b"drive miami", b"game"),
        lambda line: line.replace(b'"keep":7', b'"keep":70'),
    ],
)
def test_a_damaged_game_opens_up_to_the_damage_and_the_original_is_kept(path, damage):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[8] = damage(lines[8])
    original = b"".join(lines)
    path.write_bytes(original)

    assert load(path).notices[0].startswith(f"{path}:9: This line is damaged")
    assert path.read_bytes() == original
    with resume(path) as game:
        assert lines_of(game) == SETUP
        game.enter("pass")
    (copy,) = path.parent.glob("*.original-*")
    assert copy.read_bytes() == original
    assert str(copy) in game.notices[1]
    assert (lines_of(load(path)), load(path).notices) == ([*SETUP, "pass"], [])


@pytest.mark.parametrize(
    "change",
    [
        {"outbreaks": "3"},
        {"outbreaks": 99},
        {"stations": ["nowhere"]},
        {"turn": {"seat": 7, "step": "actions"}},
        {"cubes": [[["lima", "red"], 9]]},
        {"layers": []},
        {"unheard_of": 1},
    ],
)
def test_an_impossible_position_is_not_used(path, change):
    state = load(path).state
    *lines, last = map(orjson.loads, path.read_bytes().splitlines())
    last["add"][0]["position"] |= change
    path.write_bytes(b"".join(orjson.dumps(line) + b"\n" for line in [*lines, last]))
    game = load(path)
    assert game.state == state
    assert ":13: The position in this line is damaged" in game.notices[0]


@pytest.mark.parametrize("opener", [load, resume])
@pytest.mark.parametrize("header", [b"\0" * 42, b'x"format":"pandemic-advisor', b"{]\n", b"x\n"])
def test_a_save_with_a_damaged_first_line_is_refused_as_a_save(path, opener, header):
    original = header + path.read_bytes().split(b"\n", 1)[1]
    path.write_bytes(original)
    with pytest.raises(RecordError, match="its first line is damaged"):
        opener(path)
    assert path.read_bytes() == original


def test_a_position_of_another_team_is_not_used(path):
    *lines, last = map(orjson.loads, path.read_bytes().splitlines())
    last["add"][0]["position"]["players"].append({"role": "researcher"})
    game = files.from_bytes(b"".join(orjson.dumps(line) + b"\n" for line in [*lines, last]), "f")
    assert game.state == load(path).state


def test_a_damaged_game_is_not_overwritten_if_no_copy_can_be_made(path, monkeypatch):
    original = path.read_bytes().replace(b"drive miami", b"???")
    path.write_bytes(original)
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with resume(path) as game:
        game.enter("pass")
        assert "No space left" in game.save_error
    assert path.read_bytes() == original


@pytest.mark.parametrize("opener", [load, resume])
def test_a_newer_format_is_refused_by_name_and_left_alone(path, opener):
    newer = path.read_bytes().replace(b'"version":1', b'"version":3')
    path.write_bytes(newer)
    with pytest.raises(RecordError, match=r"friday\.jsonl:1: .*format 3 by a newer version"):
        opener(path)
    assert path.read_bytes() == newer


def test_only_an_ordinary_file_is_saved_to(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(RecordError, match="ordinary file"):
        resume(tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_other_json_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / "other.json").write_text('{"a": 1}')
    with pytest.raises(RecordError, match="not a saved game"):
        resume(path)
    assert path.read_text() == '{"a": 1}'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_that_went_through_an_editor_still_opens(path, encoding):
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    with resume(path) as game:
        game.enter("pass")
    assert (lines_of(load(path)), game.notices) == ([*LINES, "pass"], [])


def test_a_second_copy_can_read_but_not_write(path):
    with resume(path):
        with pytest.raises(GameInUse, match="another window"):
            resume(path.parent / "." / path.name)
        assert lines_of(load(path)) == LINES
    with resume(path) as game:
        assert lines_of(game) == LINES


def test_a_full_disk_loses_nothing_once_there_is_room(path, monkeypatch):
    with resume(path) as game:
        with monkeypatch.context() as full:
            full.setattr(os, "fsync", failing(errno.ENOSPC))
            game.enter("drive chicago")
            game.enter("drive montreal")
            assert "No space left" in game.save_error
            assert lines_of(load(path)) == LINES
        game.enter("pass")
        assert game.save_error is None
    assert lines_of(load(path)) == [*LINES, "drive chicago", "drive montreal", "pass"]


def test_from_a_read_only_folder_the_game_can_be_saved_elsewhere(path, monkeypatch, tmp_path):
    with monkeypatch.context() as read_only:
        read_only.setattr(os, "open", failing(errno.EROFS))
        game = resume(path)
        assert "Read-only" in game.save_error
        game.enter("drive chicago")
    with game:
        game.save_as(tmp_path / "elsewhere" / "copy.jsonl")
        game.enter("pass")
        assert game.save_error is None
    assert lines_of(load(tmp_path / "elsewhere" / "copy.jsonl")) == [
        *LINES,
        "drive chicago",
        "pass",
    ]
    assert lines_of(load(path)) == LINES


def test_saving_never_replaces_another_file(path):
    with pytest.raises(RecordError, match="already"):
        game_after().save_as(path)
    with pytest.raises(RecordError, match="Could not save"):
        game_after().save_as(path / "below-a-file")
    assert lines_of(load(path)) == LINES


def test_a_file_that_is_removed_or_changed_meanwhile_is_written_again(path):
    with resume(path) as game:
        path.unlink()
        game.enter("drive chicago")
        path.write_text("someone else's")
        game.enter("pass")
    assert lines_of(load(path)) == [*LINES, "drive chicago", "pass"]
    assert [copy.read_text() for copy in path.parent.glob("*.original-*")] == ["someone else's"]


def test_a_file_never_grows_past_what_can_be_opened(path, monkeypatch):
    limit = path.stat().st_size + 2000
    monkeypatch.setattr(journal_module, "MAX_SAVE_BYTES", limit)
    with resume(path) as game:
        for _ in range(10):
            game.undo()
            game.redo()
            assert path.stat().st_size <= limit
    assert lines_of(load(path)) == LINES


def treat_leaves_a_cube(apply, state, entry):
    outcome = apply(state, entry)
    if not isinstance(entry, Treat):
        return outcome
    cubes = {**outcome.state.cubes, ("bogota", "yellow"): 1}
    return outcome._replace(state=replace(outcome.state, cubes=cubes))


def treat_is_refused(apply, state, entry):
    if isinstance(entry, Treat):
        raise Refusal(OnLines.AS_TYPED(words="Not any more."))
    return apply(state, entry)


@pytest.mark.parametrize("ruling", [treat_leaves_a_cube, treat_is_refused])
def test_a_corrected_ruling_keeps_the_saved_positions_and_marks_it(path, monkeypatch, ruling):
    saved, apply = load(path).state, steps.apply
    monkeypatch.setattr(steps, "apply", lambda *both: ruling(apply, *both))
    game = load(path)
    assert game.state == saved
    assert [step.line for step in game.steps if step.drift] == [LINES[-1]]
    assert "differ from the saved game in turn 1" in game.notices[0]
    assert from_lines(export(game).splitlines()).state == saved


def test_opening_decodes_the_present_game_alone_and_the_past_can_still_be_undone(path, monkeypatch):
    with resume(path) as game:
        original = list(game.steps)
        for number in range(20):
            game.change(1, SETUP[1].replace("Ana", f"Ana{number}"))
    decoded, decode = [], positions.decode
    monkeypatch.setattr(positions, "decode", lambda data: decoded.append(data) or decode(data))
    with resume(path) as again:
        assert list(again.steps) == list(game.steps)
        assert len(decoded) == sum(step.starts_turn for step in game.steps)
        for _ in range(20):
            again.undo()
    assert list(again.steps) == list(load(path).steps) == original


def test_undoing_into_a_damaged_position_works_it_out_from_the_entries(path):
    original = load(path).state
    with resume(path) as game:
        game.delete(len(LINES) - 1)
    path.write_bytes(path.read_bytes().replace(b'"position":{', b'"position":{"odd":1,'))
    game = load(path)
    game.undo()
    assert game.state == original


@pytest.fixture
def written_at_once(tmp_path):
    with from_lines(LINES) as game:
        game.set_meta(**{files.CLOSED: 1, "seed": 7})
        game.save_as(tmp_path / "whole.jsonl")
        return game.path


def test_a_file_written_at_once_and_then_cut_says_so_and_keeps_its_hands_closed(written_at_once):
    lines = written_at_once.read_bytes().splitlines(keepends=True)
    for count in range(2, len(lines)):
        for torn in (b"", lines[count][:20]):
            game = files.from_bytes(b"".join(lines[:count]) + torn, "cut")
            assert (lines_of(game), game.meta) == (LINES[: count - 1], {files.CLOSED: 1})
            assert ["missing" in notice for notice in game.notices] == [True]
    written_at_once.write_bytes(cut := b"".join(lines[:5]))
    resume(written_at_once).close()
    assert written_at_once.with_suffix(".jsonl.original-1").read_bytes() == cut
    assert load(written_at_once).meta == {files.CLOSED: 1}


def test_a_damaged_line_before_the_first_summary_loses_no_fact(written_at_once):
    game = files.from_bytes(written_at_once.read_bytes().replace(b'"n":5', b'"n":'), "damaged")
    assert (lines_of(game), game.meta) == (LINES[:4], {files.CLOSED: 1, "seed": 7})
