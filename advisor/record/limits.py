"""Limits far above any real game, which has about 200 entries and saves to under 100 kB."""

from typing import Final

MAX_ENTRIES: Final = 20_000
MAX_TRANSCRIPT_BYTES: Final = 4 * 2**20
MAX_SAVE_BYTES: Final = 64 * 2**20
MAX_STORE_BYTES: Final = 8 << 20
