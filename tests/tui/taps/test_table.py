"""What the phones may tap, and what becomes of a tap."""

from random import Random

import pytest

from advisor.record import load
from advisor.rules.options import Options
from harness.random_games import BOX_VARIANTS, VARIANTS
from tests.tables import FIRST_TURN, game_after, lines_of
from tests.tui.taps.phones import Thumb, dealt, table_for
from tui.live import saves
from tui.live.seating import Bystander, Seating
from tui.live.settings import HelpLevel
from tui.taps.table import NOT_SAVED
from tui.web.pages import page_for

ANA, BO = 0, 1
TABLE = Bystander.TABLE


def last(table):
    return table.host.live.game.steps[-1].line


def shown(thumb):
    return "\n".join(page_for(thumb.table, thumb.phone).regions.values())


@pytest.mark.parametrize("seed", [0, 1, 5, 6, 9, 12, 13, 18, 20, 21, 22])
def test_every_variant_can_be_tapped_to_its_end(seed):
    options, random = (VARIANTS + BOX_VARIANTS)[seed], Random(seed)
    table = table_for(dealt(options, options.seats or 2, seed), help=HelpLevel.RECORD)
    thumb, receipts = Thumb(table, TABLE), []
    while not table.host.live.state.result:
        receipts.append(thumb.wander(random))
        assert len(receipts) % 20 or shown(thumb)
        if not receipts[-1].ok:
            thumb.send("now")
        assert len(receipts) < 3000
    # An event's target or a sign is left to the referee, but an offered card or move is taken.
    assert sum(not receipt.ok for receipt in receipts) < len(receipts) / 10
    assert "Review the game" in shown(thumb)


def test_a_phone_sets_a_game_up_and_then_takes_a_seat():
    table = table_for()
    thumb = Thumb(table)
    thumb.tap("New game", "Pandemic (2013 or later)", "4 Epidemics", "2 players")
    thumb.tap("Closed: each sees only their own", "M Medic", "=Ana", "S Scientist", "=")
    thumb.tap("Built like that", "lima", "paris", "cairo", "delhi", "osaka", "essen", "miami")
    thumb.tap("milan", "tokyo", "S Scientist", "M Medic (Ana)")
    assert thumb.menu.prompt.startswith("Your card 1 of 4")
    thumb.tap("lima", "★Airlift")
    assert lines_of(load(table.host.live.game.path))[1:] == [
        "player medic name=Ana: ? ? ? ?",
        "player scientist: ? ? ? ?",
        "infected 3: lima paris cairo",
        "infected 2: delhi osaka essen",
        "infected 1: miami milan tokyo",
        "first scientist",
        "tell medic: lima",
        "tell medic: airlift",
    ]


def test_only_possible_cards_are_offered_and_any_other_can_be_forced():
    table = table_for(game_after("pass", "draw epidemic paris", "epidemic lima", "infect lima"))
    thumb = Thumb(table, ANA)
    assert len(thumb.offered) == 9 and not {"lima", "essen"} & set(thumb.offered)
    assert {"essen", "skip infect"} <= {button.key for button in thumb.menu.others}
    thumb.tap("essen")
    assert last(table) == "infect lima" and "Essen" in thumb.menu.guide[0].plain
    thumb.tap("The table says otherwise: record it")
    assert last(table) == "force infect essen"


def test_a_city_on_the_map_offers_the_ways_there():
    table = table_for(game_after())
    thumb = Thumb(table, ANA)
    thumb.send("city", "bogota")
    thumb.tap("go Bogota")
    assert lines_of(table.host.live.game)[-2:] == ["drive miami", "drive bogota"]


def test_the_history_changes_an_entry_by_tapping():
    table = table_for(game_after(*FIRST_TURN))
    thumb = Thumb(table, BO)
    thumb.send("history")
    thumb.tap("12  infect Essen, Cairo", "Change it", "essen", "tokyo")
    assert lines_of(table.host.live.game)[11] == "infect tokyo cairo"
    thumb.send("history")
    thumb.tap("8  drive Miami", "Delete it")
    assert "no longer fit" in shown(thumb)


def test_of_two_people_entering_the_same_card_one_is_recorded_and_the_other_told():
    table = table_for(game_after(*FIRST_TURN[:4]))
    ana, bo = Thumb(table, ANA), Thumb(table, BO)
    first, second = ana.aim("now", "essen"), bo.aim("now", "essen")
    assert table.tap(ana.phone, first).ok
    told = table.tap(bo.phone, second)
    assert not told.ok and "infect Essen" in told.message and told.message in shown(bo)
    assert lines_of(table.host.live.game).count("infect essen") == 1


def test_a_retry_records_nothing_twice_even_after_a_restart():
    with saves.in_library(game_after(*FIRST_TURN)) as game:
        table, path = table_for(game), game.path
        thumb = Thumb(table, ANA)
        tap = thumb.aim("undo", "Undo it")
        assert table.tap(thumb.phone, tap) == table.tap(thumb.phone, tap)
    with saves.open_game(path) as game:
        again = table_for(game)
        phone = again.seating.phone(thumb.token)
        assert (again.seating.secret, phone.post) == (table.seating.secret, ANA)
        assert not again.tap(phone, tap).ok
        assert last(again) == "draw paris lima"


def test_an_entry_that_could_not_be_saved_is_not_acknowledged(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with saves.in_library(game_after()) as game:
        thumb = Thumb(table_for(game), ANA)
        monkeypatch.setattr("advisor.record.journal.Journal.write", full)
        assert thumb.tap("pass") == (False, NOT_SAVED)
        assert game.path.name not in shown(thumb)


@pytest.mark.parametrize(
    ("level", "risk", "plans", "hint"),
    [
        (HelpLevel.RECORD, False, False, False),
        (HelpLevel.RISK, True, False, False),
        (HelpLevel.HINTS, True, False, True),
        (HelpLevel.ADVICE, True, True, False),
    ],
)
def test_it_follows_the_level_of_help(level, risk, plans, hint):
    thumb = Thumb(table_for(game_after(), help=level), ANA)
    page = shown(thumb)
    assert [part in page for part in ("Any outbreak", "The plans", "Give a hint")] == [
        risk,
        plans,
        hint,
    ]
    assert thumb.send("hint").ok == hint
    thumb.send("advice")
    assert ("The plans" in shown(thumb)) == (plans or hint)


def test_our_idea_is_weighed_and_not_recorded():
    table = table_for(game_after())
    thumb = Thumb(table, ANA)
    thumb.send("idea")
    thumb.tap("drive Miami", "Compare it with the advice")
    assert last(table) == "first medic" and "a little worse" in shown(thumb)


def test_a_watcher_enters_nothing():
    table = table_for(game_after())
    watcher = Thumb(table, Bystander.WATCHER)
    paths = [("now", "pass"), ("undo",), ("type", "=pass"), ("plan", "=pass"), ("new",), ("help",)]
    assert not any(watcher.send(*path).ok for path in paths)
    assert last(table) == "first medic"


def test_another_game_has_another_secret_and_a_damaged_seating_starts_afresh(home, tmp_path):
    first = Seating(tmp_path / "a.jsonl")
    assert Seating(tmp_path / "a.jsonl").secret == first.secret != Seating(tmp_path / "b").secret
    for damage in (b"", b"[]", b'{"secret": "x", "locked": false, "phones": {"a": []}}'):
        for file in (home / "phones").iterdir():
            file.write_bytes(damage)
        seating = Seating(tmp_path / "a.jsonl")
        assert len(seating.secret) == len(first.secret) and not seating.phones


class TestClosedHands:
    def seated(self, *lines):
        table = table_for(game_after(*lines), hide_hands=True)
        return table, Thumb(table, ANA), Thumb(table, BO)

    def test_a_player_enters_only_their_own_cards(self):
        table, ana, bo = self.seated("pass")
        assert not bo.offered
        for line in ("draw paris lima", "play airlift lima pawn=medic", "set hand medic: lima"):
            assert "Ana enters that" in bo.type(line).message
        assert ana.tap("paris", "lima").ok and last(table) == "draw paris lima"
        bo.send("history")
        assert "not yours" in bo.tap("9  draw 2 unseen cards").message

    def test_the_advisor_knows_every_hand_and_a_seat_need_not_ask(self):
        table, ana, _ = self.seated()
        assert "with advice" in shown(ana)
        assert all("tehran" in job.state.players[BO].hand for job in table.host.worker.jobs)

    def test_no_page_or_answer_depends_on_another_hand(self):
        def seen_by_bo(cards):
            table, ana, bo = self.seated("pass")
            ana.tap(*cards)
            ana.type("infect essen cairo")
            watcher, seen = Thumb(table, Bystander.WATCHER), []
            for topic in ("now", "history", "position", "idea", "type", "review"):
                seen += [bo.send(topic), shown(bo), shown(watcher)]
            for line in ("direct paris", "discard paris", "tell medic: paris", "give paris"):
                seen += [bo.type(line), shown(bo)]
            return seen

        assert seen_by_bo(["paris", "lima"]) == seen_by_bo(["tokyo", "osaka"])

    def test_a_card_can_be_taken_unseen(self):
        table, ana, _ = self.seated("set pawn medic tehran", "set pawn scientist tehran")
        ana.tap("take a card from Bo…", "tehran")
        assert last(table) == "take tehran from=scientist"


def test_a_practice_game_deals_by_tapping():
    table = table_for()
    thumb = Thumb(table)
    thumb.tap("Practice game", "Pandemic (2013 or later)", "4 Epidemics", "2 players")
    thumb.tap("Open: everybody sees every hand", "The whole table", "pass", "Turn the next card")
    assert any(line.startswith("draw") for line in lines_of(table.host.live.game))


def test_a_game_cannot_be_wiped_out_by_a_typed_line():
    table = table_for(dealt(Options(), 2))
    assert not Thumb(table, TABLE).type("game").ok and table.host.live.state.players
