"""Random games of every variant, through the dialogues and the panels, without a screen."""

import random
import re
from contextlib import suppress
from itertools import pairwise

import pytest
from textual.geometry import Size

from advisor.record import Game
from advisor.rules import entries as e
from advisor.rules.entries import Infect
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from harness.random_games import BOX_VARIANTS, VARIANTS, random_game
from tests.tui.app import typist
from tests.tui.app.stand_in import StandIn
from tui.app.panels import advice, decks, hands, log, notice, risk, status
from tui.display.phrases import terms_of
from tui.display.piece_style import PieceStyle
from tui.entry.answers import keyed, walk
from tui.entry.game_options import has_house_rules
from tui.entry.intents import entries_for
from tui.entry.line import EntryLine
from tui.entry.questions import Question
from tui.entry.setup import Start, describe, wizard
from tui.entry.turn import asides, turn_question
from tui.live.game import LiveGame
from tui.live.settings import Settings
from tui.taps.turn import question_at
from tui.worker.client import WorkerClient

pytestmark = pytest.mark.slow

JOINED = [options for options in BOX_VARIANTS if not has_house_rules(options)]
PANELS = (hands.hands, advice.advice, advice.team, risk.risk, decks.decks, log.log)


def typed(entry, state):
    question = turn_question(state, PieceStyle())
    line = EntryLine(lambda: entries_for(question), "en")

    def press(keys):
        for key in re.findall(r"<tab>|.", keys, re.DOTALL):
            line.take() if key == "\n" else line.edit("tab") if key == "<tab>" else line.type(key)

    typist.enter(entry, state, lambda: line.question, press, lambda: line.done)
    assert line.done, (entry, line.question.prompt)
    return line.conversation.result


def check_panels(game, rng):
    client = WorkerClient(StandIn(), lambda news: received.append(news))
    received = []
    settings = Settings(hide_hands=rng.random() < 0.2)
    live, style = LiveGame(game, settings, client), PieceStyle(language=rng.choice(["en", "hu"]))
    for news in received:
        client.hear(news)
    view = live.view()
    size = Size(rng.choice([28, 36, 50]), rng.choice([5, 12, 19]))
    for panel in PANELS:
        assert all(line.cell_len <= size.width for line in panel(view, style, size)), panel
    lines = [
        *status.status(view, style, Size(80, 2)),
        *notice.notice(view, style, notice.Notices(), 78),
    ]
    assert all(line.cell_len <= 80 for line in lines)


@pytest.mark.parametrize("options", VARIANTS + JOINED, ids=describe)
def test_any_game_can_be_joined_after_an_epidemic(options):
    line = EntryLine(lambda: wizard(Start.JOIN, options, PieceStyle(), False, owned=options), "en")
    for _ in range(100):
        if not line.done:
            for char in "1" * line.question.prompt.startswith("Epidemics so far"):
                line.type(char)
            line.take(line.highlighted or line.question.choices[-1])
    game = Game()
    game.enter(*line.conversation.result.entries, marks=line.conversation.result.marks)
    assert game.state.options == options and game.state.epidemics == 1
    assert awaiting(game.state) is Awaiting.ACTION and game.state.reshuffled
    check_panels(game, random.Random(0))


@pytest.mark.parametrize("seed", [*range(len(VARIANTS)), 15, 18, 20, 21, 22, 24])
def test_each_entry_can_be_made_from_the_choices_offered(seed):
    rng, game = random.Random(seed), Game()
    for entry, after in random_game((VARIANTS + BOX_VARIANTS)[seed], rng):
        before = game.state
        if before and awaiting(before) is not Awaiting.SETUP:
            state = before
            for part in (
                [Infect((c,)) for c in entry.cards] if isinstance(entry, Infect) else [entry]
            ):
                for made in typed(part, state):
                    state = apply(state, made).state
            assert state == after, entry
        game.enter(entry)
        if rng.random() < 0.15:
            check_panels(game, rng)


def tapped(entry, state, keys=()):
    """Where the phone's buttons can lead, of those that name a part of the entry or no piece."""
    question = question_at(state, PieceStyle())
    question = Question("", [*question.choices, *asides(state, PieceStyle(), None)])
    words = {terms[0] for terms in typist.answers(entry, state) if terms} | {*terms_of(entry)}
    with suppress(Refusal):
        if not isinstance(reached := walk(entries_for(question), keys), Question):
            yield from (apply(state, made).state for made in reached[:1])
            return
        for key, choice in keyed(reached):
            if not choice.terms or choice.terms[0] in words:
                yield from tapped(entry, state, (*keys, key))


def novelty(entry, state):
    """Alike for entries that take the same questions."""
    fields = tuple(name for name, value in vars(entry).items() if value)
    detail = getattr(entry, "way", None) or getattr(entry, "event", None) or state.looking
    if isinstance(entry, e.Treat | e.Cure | e.Give):
        detail = state.active.role
    cards = len(entry.cards) if isinstance(entry, e.Draw) else 0
    return type(entry), fields, detail, cards


def test_every_kind_of_entry_of_the_later_boxes_has_its_keys_and_its_taps():
    seen = set()
    for seed in (103, 104, 107, 110, 115, 124, 130, 152, 165, 167):
        played = list(random_game(BOX_VARIANTS[seed % 9], random.Random(seed)))
        for (_, before), (entry, after) in pairwise(played):
            if awaiting(before) is Awaiting.SETUP or (kind := novelty(entry, before)) in seen:
                continue
            seen.add(kind)
            assert [apply(before, made).state for made in typed(entry, before)] == [after], entry
            assert after in tapped(entry, before), entry
    details = {detail for _, _, detail, _ in seen} | {kind for kind, *_ in seen}
    assert details >= {e.Respond, e.Quarantine, e.EmergencyCard, "pilot", "escort", "virologist"}
