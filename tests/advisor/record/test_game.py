import pytest

from advisor.notation import NotationError, parse
from advisor.record import ADVISED, Game, steps
from advisor.record import game as game_module
from advisor.rules.entries import Move, Seat, Way
from advisor.rules.pieces import Role
from advisor.rules.refusal import Refusal
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of

START = len(SETUP)


def test_entries_are_kept_resolved_with_their_turn():
    game = game_after("drive mia", "drive bog", "treat", "draw par lim", "ess cai", "pass")
    assert lines_of(game) == [*SETUP, *FIRST_TURN, "pass"]
    assert [step.turn for step in game.steps] == [0] * 6 + [1] * 6 + [2]
    assert [step.before for step in game.steps[1:]] == [step.state for step in game.steps[:-1]]


@pytest.mark.parametrize(("bad", "error"), [("drive lima", Refusal), ("drive x", NotationError)])
def test_several_lines_are_taken_all_or_none(bad, error):
    game = game_after()
    with pytest.raises(error):
        game.enter("drive chicago", bad)
    assert lines_of(game) == SETUP


def test_lines_entered_together_are_undone_together():
    game = game_after()
    game.enter("drive miami", Move(Way.DRIVE, "bogota"), marks=[ADVISED])
    assert [step.line for step in game.undo()] == FIRST_TURN[:2]
    assert lines_of(game) == SETUP
    assert [step.marks for step in game.redo()] == [{ADVISED}] * 2


def test_undo_goes_back_to_the_start_and_redo_to_the_end():
    game = game_after(*FIRST_TURN)
    states = [None, *(step.state for step in game.steps)]
    for state in reversed(states[:-1]):
        game.undo()
        assert game.state == state
    with pytest.raises(Refusal, match="nothing to undo"):
        game.undo()
    for state in states[1:]:
        game.redo()
        assert game.state == state
    with pytest.raises(Refusal, match="nothing to redo"):
        game.redo()


def test_only_an_accepted_entry_ends_redo():
    game = game_after("drive miami")
    game.undo()
    game.preview("drive chicago")
    with pytest.raises(Refusal):
        game.enter("drive lima")
    assert game.can_redo
    game.enter("drive chicago")
    assert not game.can_redo


def test_a_changed_entry_replays_the_rest():
    game = game_after(*FIRST_TURN, "drive chicago")
    game.change(START + 4, "infect essen delhi")
    assert game.state == game_after(*FIRST_TURN[:4], "infect essen delhi", "drive chicago").state
    assert not game.conflicts
    assert not any(step.drift for step in game.steps)


def test_conflicts_are_kept_and_come_back_to_life():
    game = game_after(*FIRST_TURN)
    end = game.state
    game.delete(START)
    assert lines_of(game) == [*SETUP, *FIRST_TURN[1:]]
    assert game.conflicts == [START, START + 1]
    assert "Bogota" in str(game.steps[START].conflict)
    assert game.state.players[0].city == "atlanta"
    game.insert(START, "drive miami")
    assert (game.conflicts, game.state) == ([], end)


def test_an_edit_can_be_undone():
    game = game_after(*FIRST_TURN)
    before = game.fingerprint
    game.change(START, "drive chicago")
    assert game.fingerprint != before
    game.undo()
    assert (game.fingerprint, game.conflicts) == (before, [])


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: game.change(START, "drive lima"),
        lambda game: game.change(START, "game"),
        lambda game: game.insert(0, "game"),
        lambda game: game.delete(0),
        lambda game: game.delete(-1),
        lambda game: game.delete(len(game.steps)),
    ],
)
def test_a_refused_edit_changes_nothing(edit):
    game = game_after(*FIRST_TURN)
    before = list(game.steps)
    with pytest.raises(Refusal):
        edit(game)
    assert list(game.steps) == before


def test_a_game_line_starts_afresh_and_can_be_undone():
    game = game_after()
    game.enter("game epidemics=4")
    assert lines_of(game) == ["game edition=2013 epidemics=4"]
    game.undo()
    assert lines_of(game) == SETUP


def test_a_branch_leaves_the_game_alone():
    game = game_after(*FIRST_TURN)
    branch = game.branch(START)
    branch.enter("drive chicago")
    assert lines_of(branch) == [*SETUP, "drive chicago"]
    assert lines_of(game) == [*SETUP, *FIRST_TURN]


def test_a_name_in_an_entry_is_made_safe_as_a_typed_one_is():
    game = Game()
    game.enter("game", Seat(Role.MEDIC, ("?",) * 4, "\x1b[2J\u202e"))
    assert game.state.players[0].name == "␛[2J�"


def test_adding_and_undoing_replay_nothing(monkeypatch):
    game = game_after(*FIRST_TURN)
    applied, apply = [], steps.apply
    monkeypatch.setattr(steps, "apply", lambda *both: applied.append(both) or apply(*both))
    game.enter("pass")
    game.undo()
    assert len(applied) == 1


def test_there_is_a_limit_to_the_entries(monkeypatch):
    game = game_after()
    monkeypatch.setattr(game_module, "MAX_ENTRIES", START)
    with pytest.raises(Refusal, match="at most 7 entries"):
        game.enter("pass")
    assert lines_of(game) == SETUP


def test_a_reader_never_sees_a_preview(monkeypatch):
    seen = []

    def go(*_):
        seen.append(lines_of(game))
        return [parse("drive chicago")]

    monkeypatch.setattr("advisor.routes.go", go)
    game = game_after()
    before = lines_of(game)
    assert len(game.preview("drive miami", "drive atlanta", "go chicago")) == 3
    assert seen == [before]


def test_go_needs_nothing_of_the_search():
    assert [step.line for step in game_after().enter("go chicago")] == ["drive chicago"]
