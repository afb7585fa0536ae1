import errno
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor.record import atomic
from advisor.record.small_files import PartlyDamaged, Store


class Numbers(Store):
    after_damage = "Some numbers are gone."

    def empty(self):
        return []

    def lost(self):
        return [0]

    def parse(self, text):
        rows = json.loads(text)
        if (numbers := [row for row in rows if isinstance(row, int)]) != rows:
            raise PartlyDamaged(numbers)
        return numbers

    def dump(self, value):
        return json.dumps(value).encode() if value else None


@pytest.fixture
def path(tmp_path):
    return tmp_path / "numbers.json"


def add(number):
    return lambda numbers: [*numbers, number]


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_two_writers_keep_each_others_changes(path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda number: Numbers(path).change(add(number)), range(40)))
    assert sorted(Numbers(path).read()) == list(range(40))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_that_an_editor_saved_is_sound(path, encoding):
    path.write_text("[1, 2]\r\n", encoding)
    store = Numbers(path)
    assert (store.read(), store.take_notice()) == ([1, 2], "")


@pytest.mark.parametrize(
    ("data", "value"), [(b"[1, 2", [0]), (b"", [0]), (b"\xff[1]", [0]), (b'[1, "x"]', [1])]
)
def test_damage_is_reported_and_copied_aside_once(path, data, value):
    path.write_bytes(data)
    store = Numbers(path)
    assert store.read() == store.read() == value
    assert "Some numbers are gone. A copy is kept as numbers.json.damaged-1" in store.take_notice()
    assert store.take_notice() == ""
    assert store.change(add(7)) == Numbers(path).read() == [*value, 7]
    assert [copy.read_bytes() for copy in path.parent.glob("*.damaged-*")] == [data]


def test_a_change_that_found_no_room_is_saved_later(path, monkeypatch):
    store = Numbers(path)
    with monkeypatch.context() as full:
        full.setattr(atomic, "write_to_disk", no_room)
        store.change(add(1))
        assert store.change(add(2)) == store.read() == [1, 2]
        assert "No space left" in store.take_notice()
    Numbers(path).change(add(9))
    store.save()
    assert (Numbers(path).read(), store.take_notice()) == ([9, 1, 2], "")


def test_what_cannot_be_read_is_never_replaced(path):
    path.mkdir()
    store = Numbers(path)
    assert store.change(add(1)) == [0, 1]
    assert path.is_dir() and "Could not read it" in store.take_notice() and store.save_error


def test_an_edit_that_raises_changes_nothing_and_nothing_left_removes_the_file(path):
    store = Numbers(path)
    store.change(add(1))
    with pytest.raises(ZeroDivisionError):
        store.change(lambda numbers: [1 / 0])
    assert store.read() == [1]
    store.change(lambda numbers: [])
    assert not path.exists()
