"""The record of a game: its history, its file, and transcripts."""

from advisor.record.errors import GameInUse, RecordError
from advisor.record.files import load, resume
from advisor.record.game import Game
from advisor.record.history import ADVISED
from advisor.record.steps import GameStep
from advisor.record.transcripts import export, from_lines

__all__ = [
    "ADVISED",
    "Game",
    "GameInUse",
    "GameStep",
    "RecordError",
    "export",
    "from_lines",
    "load",
    "resume",
]
