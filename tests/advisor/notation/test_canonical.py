from dataclasses import fields
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.notation import NotationError, canonical, parse
from advisor.notation.grammar import FORMS
from advisor.notation.tokens import MAX_NAME, tidy_name
from advisor.rules import entries, repairs
from advisor.rules.deck_only.entries import DeckEntry
from advisor.rules.entries import Deed, SecretAction, Sign, Way
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import Challenge, Color, Event, MutationEvent, Role, StrainEffect
from harness.random_lines import mangled, random_entry

pytestmark = pytest.mark.slow

LINES = {
    "game edition=2013 epidemics=5": entries.NewGame(Options()),
    "game edition=2008 epidemics=7 brink=2009 challenges=mutation,virulent events=none "
    "event-count=0 piles=9,8": entries.NewGame(
        Options(
            2008,
            7,
            2009,
            frozenset({Challenge.VIRULENT, Challenge.MUTATION}),
            EventSet.NONE,
            0,
            (9, 8),
        )
    ),
    "player medic: paris ? airlift": entries.Seat(Role.MEDIC, ("paris", "?", "airlift")),
    "player medic name=Ana: lima": entries.Seat(Role.MEDIC, ("lima",), "Ana"),
    'player medic name="A \\"b\\": #1":': entries.Seat(Role.MEDIC, (), 'A "b": #1'),
    "infected 3: delhi beijing": entries.Infected(3, ("delhi", "beijing")),
    "drive new-york pawn=medic": entries.Move(Way.DRIVE, "new-york", Role.MEDIC),
    "drive lima remove=yellow": entries.Move(Way.DRIVE, "lima", remove=Color.YELLOW),
    "drive lima remove=none": entries.Move(Way.DRIVE, "lima", declined=True),
    "ops-flight lima card=paris": entries.Move(Way.OPS_FLIGHT, "lima", card="paris"),
    "build": entries.Build(),
    "build from=atlanta": entries.Build("atlanta"),
    "give cairo to=scientist": entries.Give("cairo", Role.SCIENTIST),
    "take cairo from=scientist": entries.Take("cairo", Role.SCIENTIST),
    "cure red cards=osaka,tokyo samples=3": entries.Cure(Color.RED, ("osaka", "tokyo"), 3),
    "draw": entries.Draw(()),
    "draw epidemic mutation-spreads": entries.Draw(("epidemic", "mutation-spreads")),
    "epidemic lima effect=rate-effect strain=red": entries.Epidemic(
        "lima", StrainEffect.RATE_EFFECT, Color.RED
    ),
    "mutation spreads lima mutation": entries.Mutate(MutationEvent.SPREADS, ("lima", "mutation")),
    "play airlift lima pawn=medic by=scientist": entries.Play(
        Event.AIRLIFT, "lima", Role.MEDIC, holder=Role.SCIENTIST
    ),
    "play new-assignment generalist pawn=medic": entries.Play(
        Event.NEW_ASSIGNMENT, role=Role.GENERALIST, pawn=Role.MEDIC
    ),
    "play remote-treatment lima:red paris": entries.Play(
        Event.REMOTE_TREATMENT, cubes=(("lima", Color.RED), ("paris", None))
    ),
    "terrorist sabotage lima card=miami": entries.TerroristSign(Sign.SABOTAGE, "lima", ("miami",)),
    "log turn: drive tehran / infect": entries.LogTurn(
        (SecretAction(Deed.DRIVE, "tehran"), SecretAction(Deed.INFECT))
    ),
    "force infect lima": entries.Force(entries.Infect(("lima",))),
    "skip intensify": entries.Skip(entries.Forgotten.INTENSIFY),
    "set cubes los-angeles blue 0": repairs.SetCubes("los-angeles", Color.BLUE, 0),
    "set cubes none": repairs.ClearCubes(),
    "set stations:": repairs.SetStations(()),
    "set infection-top: lima paris / cairo": repairs.SetInfectionTop(
        (("lima", "paris"), ("cairo",))
    ),
    "set turn medic actions=0": repairs.SetTurn(Role.MEDIC, 0),
    "set strain none": repairs.SetStrain(None),
    "set quiet-night off": repairs.SetSwitch(repairs.Switch.QUIET_NIGHT, False),
}


@pytest.mark.parametrize(("line", "entry"), LINES.items())
def test_a_line_and_its_entry(line, entry):
    assert canonical(entry) == line
    assert parse(line) == entry


def test_every_field_of_every_entry_has_words():
    kinds = [*entries.Entry.__subclasses__(), *repairs.Repair.__subclasses__()]
    for kind in set(kinds) - {repairs.Repair, entries.Force, DeckEntry}:
        forms = [form for form in FORMS.values() if form.entry is kind]
        said = {name for form in forms for name in (*form.fixed, *(s.field for s in form.slots))}
        described = Options if kind is entries.NewGame else kind
        assert forms, kind
        assert {field.name for field in fields(described)} - said <= {"declined"}, kind


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_printing_then_parsing_is_the_identity(form):
    random = Random(form.head)
    for _ in range(40):
        entry = random_entry(random, [form])
        assert parse(canonical(entry)) == entry


@given(st.text(max_size=MAX_NAME // 3))
def test_any_name_survives_printing(text):
    seat = entries.Seat(Role.MEDIC, ("lima",), tidy_name(text))
    assert parse(canonical(seat)) == seat


def test_whatever_is_accepted_has_a_canonical_line():
    random, accepted = Random(1), 0
    for _ in range(3000):
        try:
            entry = parse(mangled(random, canonical(random_entry(random))))
        except NotationError:
            continue
        accepted += 1
        assert parse(canonical(entry)) == entry
    assert accepted > 100
