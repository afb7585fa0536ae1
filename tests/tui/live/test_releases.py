"""What users stored with each release opens whole.

Each folder in fixtures/saves is a data folder that the release's own code wrote, and its
as-read.json has what that code read back. Neither may ever be changed.
"""

import json
import shutil
from dataclasses import asdict
from hashlib import sha256
from types import SimpleNamespace

import pytest

from advisor.record import library, load, resume
from search.drills.progress import DrillProgress
from search.review import store
from tests.search.review.games import reviewed, thrown_away
from tests.tables import FIXTURES, lines_of
from tui.cli.console import Console
from tui.live import kept_decks
from tui.live.past_games import group_before, own_mistakes
from tui.live.seating import Seating
from tui.live.settings import Settings, load_settings
from tui.live.terrorist import SecretPlay
from tui.report.group_record import accuracy_of

SAVES = FIXTURES / "saves"


def install(release, home):
    shutil.copytree(SAVES / f"release-{release}", home, dirs_exist_ok=True)
    return json.loads((home / "as-read.json").read_bytes())


@pytest.mark.parametrize(
    "path", sorted(SAVES.glob("release-*/games/*.jsonl")), ids=lambda p: f"{p.parts[-3]}-{p.stem}"
)
def test_a_game_opens_as_it_was_and_play_goes_on(home, path):
    then = install(path.parts[-3][-1], home)["games"][path.name]
    assert not any(saved.problem for saved in library.saved_games())
    with resume(ours := library.folder() / path.name) as game:
        assert (game.notices, game.conflicts, game.save_error) == ([], [], None)
        assert (lines_of(game), game.meta) == (then["lines"], then["meta"])
        shown = json.loads(json.dumps(Console(game).answer("show").document))
        assert {key: shown[key] for key in then["show"]} == then["show"]
        assert ours.read_bytes() == path.read_bytes()
        if then["redo"]:
            assert [step.line for step in game.redo()] == then["redo"]
        game.undo()
    assert (load(ours).state, load(ours).notices) == (game.state, [])


@pytest.mark.parametrize("release", [1, 2])
def test_settings(home, release):
    then = install(release, home)["settings"]
    assert asdict(load_settings(pytest.fail)) == asdict(Settings()) | then


def test_kept_decks(home):
    install(2, home)
    (campaign, small), problems = kept_decks.kept_decks()
    assert (campaign.deck_name, small.deck_name, problems) == ("Campaign", "Season 2", [])
    assert [city.name for city in campaign.own_cities.values()] == ["Győr"]
    assert campaign.contents == load(library.folder() / "deck-only.jsonl").state.contents
    assert (campaign.contents.total(), small.contents) == (51, {"lagos": 3, "cairo": 1})


def test_drills(home):
    then, progress = install(2, home)["due"], DrillProgress()
    assert {name: progress.due(SimpleNamespace(name=name)).isoformat() for name in then} == then
    assert not progress.take_notice()


def test_seats(home):
    then, game = install(2, home)["seats"], library.folder() / "hunt.jsonl"
    name = sha256(str(game.resolve()).encode()).hexdigest()[:24]  # as the release would name it
    (home / "phones" / "hunt.json").rename(home / "phones" / f"{name}.json")
    seating = Seating(game)
    assert (seating.secret, seating.locked, seating.take_notice()) == (then["secret"], True, "")
    assert {token: seating.phone(token).post for token in then["posts"]} == then["posts"]


def test_the_secret_log(home):
    install(2, home)
    play = SecretPlay(load(library.folder() / "hunt.jsonl"))
    secret = play.standing().secret
    assert (secret.city, secret.hand, play.misfit()) == ("paris", ("lima", "osaka", "tokyo"), None)


def test_a_review_still_counts_for_the_level(home):
    then = install(2, home)["evidence"]
    assert [[game.turns, game.regret] for game in group_before(None, Settings()).games] == then


def results():
    games = library.saved_games()
    mistakes = [puzzle.name for puzzle in own_mistakes()]
    return group_before(None, Settings()), [accuracy_of(game) for game in games], mistakes


@pytest.mark.parametrize("kept_by", ["the release", "this version"])
def test_deleting_the_review_files_changes_no_result(home, kept_by):
    if kept_by == "the release":
        install(2, home)
    else:
        with thrown_away() as game:
            game.save_as(library.folder() / "reviewed.jsonl")
            store.keep(reviewed(game), game, game.path)
    before = results()
    assert before[0].level().turns and before[2]
    (library.folder() / "reviewed.jsonl.review").unlink()
    assert results() == before
    library.delete(library.folder() / "reviewed.jsonl")
    assert not list((home / "record").iterdir())
