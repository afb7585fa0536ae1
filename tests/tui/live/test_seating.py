import pytest

from tui.live.seating import Seating


def seated(seating, post):
    seating.sit(seating.phone(token := seating.admit()), post)
    return token


@pytest.mark.parametrize("damage", [b":1", b":-1},", b":0},", b":true},"])
def test_damaged_seats_are_reported_and_admit_no_phone(home, tmp_path, damage):
    seating = Seating(tmp_path / "a")
    tokens = [seated(seating, 0), seated(seating, 1)]
    (path,) = (home / "phones").glob("*.json")
    path.write_bytes(data := path.read_bytes().replace(b":1},", damage))
    later = Seating(tmp_path / "a")
    assert later.secret != seating.secret and not any(map(later.phone, tokens))
    assert "scan the new code" in later.take_notice()
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == data
