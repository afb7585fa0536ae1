import errno
from contextlib import contextmanager
from unittest.mock import patch

from advisor.record import atomic, journal


@contextmanager
def full_disk(folder):
    """Nothing more can be written below that folder."""
    write = atomic.write_to_disk

    def write_elsewhere(path, mode, data):
        if path.is_relative_to(folder):
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, mode, data)

    with (
        patch.object(atomic, "write_to_disk", write_elsewhere),
        patch.object(journal, "write_to_disk", write_elsewhere),
    ):
        yield
