"""The Virulent Strain challenge (VS)."""

from typing import Final

from advisor.rules import cubes
from advisor.rules.board import CITIES
from advisor.rules.entries import Epidemic
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Challenge, City, Color, Disease, StrainEffect
from advisor.rules.refusal import Refusal
from advisor.rules.state import State, Step
from advisor.rules.status import afflicts, on_board, supply
from advisor.rules.table import Table
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.challenges import OnStrain
from advisor.words.refusals_and_notes.lines import OnLines

_LOST_CUBES: Final = 4
_LASTING: Final = {
    StrainEffect.CHRONIC_EFFECT: OnStrain.CHRONIC,
    StrainEffect.COMPLEX_MOLECULAR_STRUCTURE: OnStrain.COMPLEX,
    StrainEffect.GOVERNMENT_INTERFERENCE: OnStrain.INTERFERENCE,
    StrainEffect.RATE_EFFECT: OnStrain.RATE,
    StrainEffect.SLIPPERY_SLOPE: OnStrain.SLIPPERY,
    StrainEffect.HIGHLY_CONTAGIOUS: OnStrain.CONTAGIOUS,
    StrainEffect.RESISTANT_TO_TREATMENT: OnStrain.RESISTANT,
}


def need_challenge(state: State) -> None:
    if Challenge.VIRULENT not in state.options.challenges:
        raise Refusal(OnStrain.NONE())


def most_widespread(state: State) -> list[Color]:
    """The colours that can become the strain (VS2)."""
    counts = {color: on_board(state, color) for color in state.options.strain_colors}
    return [color for color, count in counts.items() if count == max(counts.values())]


def candidates(state: State, city: City) -> list[Color]:
    """The colours that can become the strain if the first Epidemic strikes this city."""
    trial = Table(state)
    cubes.add(trial, city, CITIES[city].color, cubes.FULL)
    return most_widespread(trial.state)


def unseen_effects(state: State) -> list[StrainEffect]:
    return [effect for effect in state.options.strain_effects if effect not in state.strain_effects]


def identify(table: Table, entry: Epidemic) -> Epidemic:
    """After the Infect part: fix the strain, and note which card this Epidemic is."""
    state = table.state
    if Challenge.VIRULENT not in state.options.challenges and not (entry.effect or entry.strain):
        return entry
    need_challenge(state)
    if entry.effect is None:
        choices = [OnLines.AS_TYPED(words=effect) for effect in unseen_effects(state)]
        raise Refusal(OnStrain.WHICH_CARD(choices=choices))
    check_effect(table, entry.effect)
    if entry.effect in state.strain_effects:
        table.misplaced(OnStrain.DRAWN_BEFORE(effect=entry.effect))
    table.change(effect_due=entry.effect)
    return Epidemic(entry.card, entry.effect, _fix_strain(table, entry.strain))


def check_effect(table: Table, effect: StrainEffect) -> None:
    if effect not in table.state.options.strain_effects:
        table.misplaced(OnCards.IS(card=effect, where=OnCards.NOT_IN_GAME()))


def _fix_strain(table: Table, named: Color | None) -> Color | None:
    """Returns the colour if the line has to say it."""
    if table.state.strain:
        if named not in (None, table.state.strain):
            raise Refusal(OnStrain.ALREADY_KNOWN(strain=table.state.strain))
        return None
    leaders = most_widespread(table.state)
    if named is None and len(leaders) > 1:
        raise Refusal(OnStrain.TIE(choices=leaders))
    strain = a_strain(table.state, named or leaders[0])
    if strain not in leaders:
        table.breach(OnStrain.NOT_THE_MOST(choices=leaders))
    table.change(strain=strain)
    table.say(OnStrain.IS(strain=strain), NoteKind.EPIDEMIC)
    return None if leaders == [strain] else strain


def a_strain(state: State, color: Color) -> Color:
    if color not in state.options.strain_colors:
        raise Refusal(OnStrain.NEVER_PURPLE())
    return color


def comes_before_intensify(state: State) -> bool:
    return state.options.brink == 2013 or state.effect_due is StrainEffect.HIDDEN_POCKET


def take_effect(table: Table) -> None:
    effect, strain = table.state.effect_due, table.state.strain
    if effect is None or strain is None:
        return
    table.change(effect_due=None, strain_effects=table.state.strain_effects | {effect})
    table.worn.clear()
    match effect:
        case StrainEffect.HIDDEN_POCKET:
            _hidden_pocket(table, strain)
        case StrainEffect.UNACCEPTABLE_LOSS:
            lost = min(_LOST_CUBES, supply(table.state, strain))
            table.change(cubes_lost=table.state.cubes_lost + lost)
            table.say(OnStrain.LOSS(n=lost, strain=strain))
        case StrainEffect.UNCOUNTED_POPULATIONS:
            cubes.top_up(table, strain, 1, effect)
        case _:
            table.say(OnStrain.FROM_NOW_ON(effect=effect, rule=_LASTING[effect](color=strain)))


def _hidden_pocket(table: Table, strain: Color) -> None:
    state = table.state
    pile = [card for card in state.infection_discard if card in CITIES]
    cities = [city for city in pile if CITIES[city].color is strain]
    if state.diseases[strain] is not Disease.ERADICATED:
        table.say(OnStrain.POCKET_NOT_NEEDED(strain=strain), NoteKind.NO_EFFECT)
    elif not cities:
        table.say(OnStrain.POCKET_EMPTY(strain=strain), NoteKind.NO_EFFECT)
    else:
        table.say(OnStrain.POCKET(strain=strain), NoteKind.EPIDEMIC)
        cubes.set_disease(table, strain, Disease.CURED)
        for city in cities:
            cubes.add(table, city, strain, 1)
        cubes.check_eradication(table, strain)


def cubes_for_card(table: Table, city: City) -> int:
    """How many cubes of its own colour the city's card brings in the infect step."""
    state, color = table.state, CITIES[city].color
    if not afflicts(state, StrainEffect.CHRONIC_EFFECT, color) or (city, color) in state.cubes:
        return 1
    table.say(OnStrain.TWO_CUBES(city=city, color=color))
    return 2


def extend_step(table: Table, color: Color) -> None:
    """Rate Effect, as a card of this colour is turned."""
    state, turn = table.state, table.state.turn
    if not afflicts(state, StrainEffect.RATE_EFFECT, color) or turn.rate_effect_used:
        return
    if turn.step is Step.INFECT and state.diseases[color] is not Disease.ERADICATED:
        table.change_turn(rate_effect_used=True, infections_left=turn.infections_left + 1)
        table.say(OnStrain.ONE_MORE_CARD())


def record_treatment(table: Table, city: City, color: Color) -> None:
    if color == table.state.strain:
        table.change_turn(treated=table.state.turn.treated | {city})


def holds_back(state: State, city: City) -> bool:
    """Whether Government Interference keeps pawns in this city."""
    if StrainEffect.GOVERNMENT_INTERFERENCE not in state.strain_effects or state.strain is None:
        return False
    is_free = city in state.turn.treated or city in state.quarantines
    return (city, state.strain) in state.cubes and not is_free
