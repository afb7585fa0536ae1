"""An edit of the past never gives an entry to another player."""

import random
from dataclasses import replace

import pytest

from advisor.record import Game, export, from_lines, load
from advisor.record.steps import Claim
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.legal import legal_entries
from advisor.rules.player_deck import unseen_cards
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetTurn
from advisor.rules.status import seat_of
from harness.random_games import VARIANTS, random_game
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of

START = len(SETUP)
SECOND_TURN = ["drive chicago", "pass", "draw milan osaka", "infect tokyo delhi"]


def players(game):
    return [(p.name, p.city, set(p.hand)) for p in game.state.players]


def test_a_corrected_deal_keeps_the_starting_player():
    """Ana's Beijing is the largest city dealt, until Bo turns out to have had Seoul."""
    deal = [line.replace("jakarta", "lagos").replace("kolkata", "taipei") for line in SETUP[:-1]]
    game = from_lines([*deal, *FIRST_TURN, *SECOND_TURN])
    ana, (_, city, hand) = players(game)
    game.change(2, deal[2].replace("lagos", "seoul"))
    assert players(game) == [ana, ("Bo", city, hand - {"lagos"} | {"seoul"})]
    assert not game.conflicts and game.steps[6].line == "first medic"
    assert from_lines(export(game).splitlines()).state == game.state
    game.undo()
    assert lines_of(game) == [*deal, *FIRST_TURN, *SECOND_TURN]


def test_two_dealt_cards_can_be_exchanged():
    game = from_lines([*SETUP[:-1], "pass", "draw paris lima"])
    assert game.state.active.name == "Bo"
    game.change(1, SETUP[1].replace("riyadh", "jakarta"))
    assert game.conflicts
    game.change(2, SETUP[2].replace("jakarta", "riyadh"))
    assert not game.conflicts and "paris" in game.state.players[1].hand


def test_a_corrected_role_keeps_the_players_entries():
    game = game_after("play airlift lima pawn=medic", "drive bogota")
    game.change(1, SETUP[1].replace("medic", "dispatcher"))
    assert lines_of(game)[6:8] == ["first dispatcher", "play airlift lima pawn=dispatcher"]
    game.change(2, SETUP[2].replace("scientist", "medic"))
    assert not game.conflicts and [p.city for p in game.state.players] == ["bogota", "atlanta"]
    with pytest.raises(Refusal, match="Another player has the Medic"):
        game.change(1, SETUP[1])


def test_a_turn_that_would_be_another_players_waits_until_the_table_says_whose_it_is(tmp_path):
    game = game_after("pass", "draw paris lima", "infect essen cairo")
    game.save_as(tmp_path / "game.jsonl")
    with game:
        game.insert(START, "direct moscow", "draw milan osaka", "infect tokyo delhi")
    for each in (game, load(game_path := tmp_path / "game.jsonl")):
        assert each.conflicts == [START + 3, START + 4, START + 5]
        assert str(each.steps[-1].conflict) == "This was in Ana's turn, and here it is Bo's."
    with pytest.raises(Refusal, match="This was in Ana's turn"):
        game.change(START + 4, "draw paris lagos")
    game.override(START + 3)
    assert not game.conflicts and "paris" in game.state.players[0].hand
    game = load(game_path)
    game.reassign(START + 3)
    assert not game.conflicts and "paris" in game.state.players[1].hand
    with pytest.raises(Refusal, match="does not wait"):
        game.reassign(START + 3)


def test_an_event_stays_the_card_of_whoever_played_it():
    game = game_after("play airlift lima pawn=medic")
    game.insert(START, "set hand scientist: airlift")
    assert game.steps[-1].claim is Claim.CARD
    game.override(START + 1)
    assert game.steps[-1].line == "force play airlift lima pawn=medic by=medic"


def test_a_conflict_in_an_older_save_is_replayed_as_it_was(tmp_path):
    game = game_after(*FIRST_TURN)
    game.delete(START)
    game.save_as(path := tmp_path / "game.jsonl")
    game.close()
    owners = ',"owners":{"turn":"medic","card":null,"named":[]}'
    assert owners in path.read_text()
    path.write_text(path.read_text().replace(owners, ""))
    older = load(path)
    assert (older.notices, older.conflicts, older.state) == ([], game.conflicts, game.state)


def whose(step):
    """By name: who was to play, whom the line names, and whose hand lost the card."""
    entry, before = e.unforced(step.entry), step.before
    if before is None or isinstance(entry, e.Seat | e.Infected):
        return None
    keys = ["pawn", "giver", "receiver", "holder", *["role"] * isinstance(entry, e.First | SetTurn)]
    roles = filter(None, (getattr(entry, key, None) for key in keys))
    found = [before.players[seat_of(before, role)].name for role in roles]
    if isinstance(entry, e.Play):
        found += [p.name for p in before.players if entry.event in (*p.hand, p.stored)]
    if isinstance(entry, e.Discard):
        found += [p.name for p in before.players if p not in step.state.players]
    return found if isinstance(entry, e.First | SetTurn) else [before.active.name, *found]


def edit_at_random(game, rng):
    steps = game.steps
    index = rng.randrange(1, len(steps))
    seat = rng.choice([at for at, step in enumerate(steps) if isinstance(step.entry, e.Seat)])
    dealt, state = steps[seat].entry, steps[index].before
    card = rng.choice([card for card in unseen_cards(steps[seat].before) if card in CITIES])
    match rng.choice(["card", "card", "role", "delete", "insert", "change", "turn", "skip"]):
        case "card":
            game.change(seat, replace(dealt, hand=(card, *dealt.hand[1:])))
        case "role":
            game.change(seat, replace(dealt, role=rng.choice(sorted(state.options.roles))))
        case "delete" if not isinstance(steps[index].entry, e.Seat):
            game.delete(index)
        case "insert" | "change" as edit if legal := legal_entries(state):
            getattr(game, edit)(index, rng.choice(legal))
        case "turn" if steps[index].turn:
            for at in reversed([at for at, s in enumerate(steps) if s.turn == steps[index].turn]):
                game.delete(at)
        case "skip":
            game.insert(index, "draw ? ?", "skip infect")


@pytest.mark.parametrize("seed", range(len(VARIANTS)))
def test_no_edit_of_any_game_gives_an_entry_to_another_player(seed, tmp_path):
    rng, game, path = random.Random(seed), Game(), tmp_path / "game.jsonl"
    played = [entry for entry, _ in random_game(VARIANTS[seed % len(VARIANTS)], rng)][:70]
    for number, entry in enumerate(played):
        named = replace(entry, name=f"P{number}") if isinstance(entry, e.Seat) else entry
        game.enter(named, marks=[f"entry-{number}"])
    truth = {step.marks: whose(step) for step in game.steps}
    game.save_as(path)

    def summary(game):
        return [(step.line, step.conflict, step.state) for step in game.steps]

    original, edits = summary(game), 0
    with game:
        while edits < 10:
            before = game.fingerprint
            try:
                edit_at_random(game, rng)
            except Refusal:
                continue
            edits += before != game.fingerprint
            for step in game.steps:
                assert step.conflict or not step.marks or whose(step) == truth[step.marks]
            if before != game.fingerprint and rng.random() < 0.4:
                game.undo()
    again, undone = load(path), 0
    assert summary(again) == summary(game) and not again.notices
    while summary(again) != original:
        again.undo()
        undone += 1
    for _ in range(undone):
        again.redo()
    assert summary(again) == summary(game)
