import re

from advisor.rules.options import Options
from advisor.rules.pieces import Role
from advisor.words import percent
from search.levels.estimate import TableLevel
from tests.tables import game_after
from tui.live.settings import HelpLevel


def test_the_chance_on_your_own_is_at_the_level_that_was_picked(launch):
    chances = []
    for level in ("regular", "expert", "advisor"):
        app = launch(game_after(), level=level, help=HelpLevel.HINTS).type("<f5>")
        chances.append(int(re.search(r"To win on your own .*?▶1 (\d+)%", app.panel("advice"))[1]))
        assert "To win with advice 64%" in app.type("<f3>").panel("why")
        app.close()
    assert chances[0] < chances[1] < chances[2] == 64


def test_the_set_up_gives_the_chance_for_each_number_of_epidemics(launch):
    app, level = launch(level="regular").type("new\n\n"), TableLevel.named("regular")
    for count, name in ((4, "introductory"), (6, "heroic")):
        assert f"{name}, {percent(level.opening_chance(Options(epidemics=count), 4))}" in app.screen
    app.type("\n2\nmedic\n\nlima paris cairo tokyo\nscientist\n\nessen lagos delhi osaka\n")
    easier = percent(level.opening_chance(Options(epidemics=4), [Role.MEDIC, Role.SCIENTIST]))
    assert re.search(f"Use 4 Epidemics +{easier} to win", app.screen)
    assert "into 4 piles" in app.type("use 4\n").screen
