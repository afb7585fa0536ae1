"""The base game's events, and when events can be played."""

from tests.advisor.rules.table import BLUE, game

AIRLIFT = "play airlift lima pawn=dispatcher"


def holding(cards, roles="scientist dispatcher"):
    return game(roles, f"set hand {roles.split()[1]}: {cards}")


def test_an_event_is_free_on_any_turn():
    """B11.1 E-airlift"""
    table = holding("airlift")
    table.refuses("play airlift lima", "whose pawn")
    table.refuses("play airlift atlanta pawn=scientist", "already in")
    table.refuses("play forecast", "Nobody holds Forecast")
    assert len(table.legal("play")) == 2 * 47
    table("play airlift lima pawn=scientist")
    assert (table.state.active.city, table.actions) == ("lima", 4)
    assert table.state.player_discard == ("airlift",)


def test_the_windows():
    """B11.2"""
    table = holding("airlift")
    for lines, allowed in [
        ("pass", True),
        ("draw epidemic epidemic", False),
        ("epidemic paris", True),
        ("epidemic tokyo", True),
        ("infect tokyo", True),
        ("infect paris", True),
    ]:
        assert (AIRLIFT in table(lines).legal()) == allowed


def test_an_event_drawn_with_an_epidemic():
    """A5"""
    table = game(lines="draw epidemic airlift")
    table.refuses(AIRLIFT, "wait until the Epidemic is resolved")
    table = game(lines="draw epidemic resilient-population")
    table.refuses("play resilient-population lima", "has to wait")
    assert table("epidemic lima; play resilient-population").state.infection_removed == ("lima",)


def test_an_airlift_between_infection_cards():
    """X4"""
    table = holding("airlift", "scientist quarantine-specialist")
    table("set cubes osaka red 3; draw paris lima; infect osaka")
    assert (table.state.outbreaks, table.cubes["tokyo red"]) == (1, 1)
    table("play airlift tokyo pawn=quarantine-specialist; infect tokyo")
    assert table.cubes["tokyo red"] == 1


def test_forecast():
    """E-forecast A22"""
    table = holding("forecast")("set infection-top: paris lima; play forecast")
    assert (table.awaiting, table.state.player_discard) == ("see", ("forecast",))
    table.refuses("drive miami", "Forecast is open")
    table.refuses("see paris lima", "Name 6 cards")
    table.refuses("see tokyo lima paris osaka cairo delhi", "Tokyo cannot be the top")
    table("see lima paris tokyo osaka cairo delhi")
    assert (table.awaiting, len(table.legal())) == ("order", 720)
    table.refuses("order essen paris tokyo osaka cairo delhi", "each of these once")
    table("order delhi cairo osaka tokyo paris lima")
    assert table.layers[:6] == ["delhi", "cairo", "osaka", "tokyo", "paris", "lima"]
    table.refuses("see delhi cairo", "Only a Forecast")


def test_forecast_does_what_it_can():
    """A3"""
    table = holding("forecast")
    rest = [card for card in table.layers[0].split() if card not in ("paris", "lima")]
    table(f"set infection-discard: {' '.join(rest)} paris lima").refuses("play forecast", "empty")
    table(f"set infection-discard: {' '.join(rest)}; play forecast; see paris lima")
    assert table("order lima paris").layers == ["lima", "paris"]


def test_government_grant():
    """E-grant A2"""
    table = holding("government-grant")
    table.refuses("play government-grant atlanta", "already has")
    table("set stations: atlanta paris lima tokyo cairo delhi")
    table.refuses("play government-grant osaka", "`from=`")
    assert "lima" not in table("play government-grant osaka from=lima").state.stations


def test_one_quiet_night_waits_for_epidemics_and_discards():
    """E-quiet"""
    table = holding("one-quiet-night")(f"set hand scientist: {BLUE} lima miami")
    table("play one-quiet-night; set hand dispatcher: one-quiet-night")
    table.refuses("play one-quiet-night", "already waiting")
    assert table("draw epidemic paris; epidemic tokyo").turn == "scientist"
    assert (table("discard paris").turn, table.cubes) == ("dispatcher", {"tokyo red": 3})
    assert table("draw osaka cairo").awaiting == "infect"


def test_one_quiet_night_in_the_infect_step():
    """A4"""
    assert holding("one-quiet-night")("draw paris lima; play one-quiet-night").turn == "dispatcher"
    table = holding("one-quiet-night")("draw paris lima; infect paris; play one-quiet-night")
    assert table("infect lima; draw osaka cairo").turn == "scientist"


def test_resilient_population():
    """E-resilient"""
    table = holding("resilient-population")
    table.refuses("play resilient-population", "no city card")
    table("set infection-discard: paris lima; set cubes paris blue 2")
    table.refuses("play resilient-population tokyo", "not in the infection discard pile")
    table("play resilient-population paris; draw epidemic osaka; epidemic tokyo")
    assert (table.layers[0], table.cubes["paris blue"]) == ("lima tokyo", 2)


def test_resilient_population_goes_back_even_when_the_turn_has_passed():
    table = holding("resilient-population one-quiet-night")
    table("set infection-discard: paris; play one-quiet-night; draw epidemic osaka; epidemic tokyo")
    assert table.turn == "dispatcher"
    assert table.legal("play") == [f"play resilient-population {c}" for c in ("paris", "tokyo")]
    table("play resilient-population tokyo")
    assert (table.turn, table.layers[0], table.state.quiet_night) == ("dispatcher", "paris", False)


def test_the_next_entry_closes_the_window():
    table = holding("resilient-population airlift")(
        f"draw epidemic osaka; epidemic tokyo; {AIRLIFT}"
    )
    table.refuses("play resilient-population tokyo", "not in the infection discard pile")


def test_no_window_after_a_loss():
    table = holding("resilient-population")("set outbreaks 7; set cubes tokyo red 1")
    table("draw epidemic osaka; epidemic tokyo").refuses("play resilient-population tokyo", "over")
