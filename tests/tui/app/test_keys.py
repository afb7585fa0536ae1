"""Whole recorded games, entered by keys, and the keys counted."""

from itertools import takewhile

import pytest

from advisor.record import load
from advisor.rules import entries as e
from advisor.rules.entries import DECISIONS
from tests.tables import FIXTURES
from tests.tui.app import typist
from tests.tui.app.stand_in import StandIn
from tui.live.settings import HelpLevel

pytestmark = pytest.mark.slow

# The keys of each game's set-up, and of its mean turn with advice and without, rounded up.
KEYS = {"base": (71, 12.1, 22.3), "virulent": (80, 13.6, 29.6)}


def question(app):
    return app.app.screen.line.question


def set_up(app, steps):
    """From the home screen. The players give no names."""

    def choose(word):
        app.type(typist.keys_for((word,), question(app)))

    options = steps[0].entry.options
    app.type("\n")
    app.type("<down>\nv\n\n" if options.challenges else "\n")
    app.type(f"{options.epidemics}\n{len(steps[-1].state.players)}\n")
    for step in steps[1:]:
        if isinstance(step.entry, e.Seat):
            choose(step.entry.role)
            app.type("\n")
            for card in step.entry.hand:
                choose(card)
        elif isinstance(step.entry, e.Infected):
            app.type("\n" * (step.entry.cubes == 3))
            for city in step.entry.cities:
                choose(city)
    choose(steps[-1].state.active.role)


def decisions_from(steps):
    return tuple(takewhile(lambda entry: isinstance(entry, DECISIONS), (s.entry for s in steps)))


@pytest.mark.parametrize("level", [HelpLevel.ADVICE, HelpLevel.RISK])
@pytest.mark.parametrize("name", KEYS)
def test_a_turn_takes_few_keys(launch, record_property, name, level):
    recorded = load(FIXTURES / "games" / f"{name}.txt").steps
    for_set_up, with_advice, without = KEYS[name]
    opening = [step for step in recorded if step.turn == 0 or isinstance(step.entry, e.First)]
    # The advice is what the recorded players did next.
    worker = StandIn(lambda state: [decisions_from(recorded[len(app.game.steps) :])])
    worker.paused = True
    owned = "game brink=2013" * (name != "base")  # the base game is set up for the first time
    app = launch(size=(80, 24), worker=worker, help=level, owned=owned)
    app.app._begin_batch()  # nobody looks at the screen here, and painting it is most of the cost
    set_up(app, opening)
    assert app.game.state == opening[-1].state and app.pressed <= for_set_up
    record_property("set-up keys", app.pressed)

    recorded = [*app.game.steps, *recorded[len(opening) :]]
    app.pressed = 0
    while (done := len(app.game.steps)) < len(recorded):
        entry = recorded[done].entry
        if level is HelpLevel.ADVICE and isinstance(entry, DECISIONS):
            worker.work()
            app.settle()
            app.type("\n")
        else:
            entered = lambda: len(app.game.steps) > done  # noqa: E731
            typist.enter(entry, app.game.state, lambda: question(app), app.type, entered)
        assert len(app.game.steps) > done, app.screen
    assert app.game.state == recorded[-1].state and app.game.state.result
    record_property("keys a turn", app.pressed / recorded[-1].turn)
    assert app.pressed / recorded[-1].turn <= (
        with_advice if level is HelpLevel.ADVICE else without
    )
