"""Only what was taken from the advice is marked as advised."""

from advisor.notation import parse
from advisor.record import ADVISED
from tests.tables import game_after
from tests.tui.app.stand_in import StandIn
from tests.tui.taps.phones import Thumb, table_for

PLANS = [tuple(map(parse, (f"drive {city}", "pass"))) for city in ("chicago", "miami")]


def marks(game):
    return [step.marks for step in game.steps[7:]]


def test_a_typed_turn_that_equals_a_plan_is_the_tables_own(launch):
    app = launch(game_after(), worker=StandIn(lambda state: PLANS))
    assert marks(app.type("drive miami\npass\n").game) == [set(), set()]
    assert marks(app.type("<ctrl+z><ctrl+z>2 \n\n").game) == [{ADVISED}, {ADVISED}]


def test_a_tapped_turn_that_equals_a_plan_is_the_tables_own():
    thumb = Thumb(table_for(game_after(), worker=StandIn(lambda state: PLANS)), 0)
    assert thumb.type("drive miami").ok and thumb.send("plan", "=pass").ok
    assert marks(thumb.table.host.live.game) == [set(), {ADVISED}]


def test_our_idea_stays_ours_after_a_look_at_the_other_plan():
    thumb = Thumb(table_for(game_after(), worker=StandIn(lambda state: PLANS)), 0)
    live = thumb.table.host.live
    phone = {"viewer": 0, "desk": thumb.phone.key}
    live.weigh("drive miami", "pass", **phone)
    live.select(1, **phone)
    assert not live.view(**phone).advice.shortlist.own
    live.select(0, **phone)
    assert live.view(**phone).advice.shortlist.own
    assert thumb.send("plan", "=drive miami\npass").ok
    assert marks(live.game) == [set(), set()]
