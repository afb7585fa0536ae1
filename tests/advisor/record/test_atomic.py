import os

import pytest

from advisor.record.atomic import write_atomically


@pytest.mark.parametrize("error", [OSError(28, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("earlier", [[], [b"earlier"]])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, error, earlier):
    def fail(_):
        raise error

    for data in earlier:
        write_atomically(tmp_path / "file", data)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(error)):
        write_atomically(tmp_path / "file", b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == earlier


@pytest.mark.skipif(os.name == "nt", reason="links and modes are those of Unix")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")
    assert file.stat().st_mode & 0o777 == 0o600
