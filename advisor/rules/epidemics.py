"""An Epidemic (B5), and the way back to the moment before its Intensify."""

from advisor.rules import cubes, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.brink import mutation, virulent
from advisor.rules.drawing import check_epidemic_count
from advisor.rules.entries import Epidemic
from advisor.rules.notes import NoteKind
from advisor.rules.options import Expansion
from advisor.rules.powers import Power, any_can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Step
from advisor.rules.table import Table
from advisor.rules.timing import expect
from advisor.words.refusals_and_notes.infection import OnInfection


def epidemic(table: Table, entry: Epidemic) -> Epidemic:
    due = table.state.turn.epidemics_due
    if due:
        expect(table, Awaiting.EPIDEMIC)
    else:
        table.breach(OnInfection.NO_EPIDEMIC_DUE())
        check_epidemic_count(table.state.epidemics + 1)
    table.change_turn(between_cards=False)
    if not mutation.draw_bottom(table, entry.card):
        return Epidemic(entry.card)

    count, city = table.state.epidemics + 1, entry.card
    table.change(epidemics=count)
    table.change_turn(epidemics_due=max(0, due - 1))
    state = table.state
    roles = (player.role for player in state.players)
    if Expansion.EMERGENCY in state.options.expansions or any_can(roles, Power.RESPOND):
        table.change(struck=city)
    table.say(OnInfection.EPIDEMIC(city=city, n=state.rate), NoteKind.EPIDEMIC)
    cubes.add(table, city, CITIES[city].color, cubes.FULL)
    if table.state.result:
        return entry

    entry = virulent.identify(table, entry)
    paused = table.state
    finish(table)
    turns.settle(table)
    table.change(before_intensify=paused)
    return entry


def finish(table: Table, shuffle: bool = True) -> None:
    """Everything that follows the window for Resilient Population."""
    early = virulent.comes_before_intensify(table.state)
    if early:
        virulent.take_effect(table)
    if shuffle and not table.state.result:
        infection_deck.intensify(table)
    if not early:
        virulent.take_effect(table)
    table.change_turn(between_cards=table.state.turn.step is Step.DRAWN)


def skip_intensify(table: Table) -> None:
    state = table.state
    table.warn(OnInfection.FORGOT_SHUFFLE())
    if table.before.before_intensify:
        table.state = table.before.before_intensify
        finish(table, shuffle=False)
        return
    # A discard or an event may have come in between: the shuffled pile is still the top layer.
    untouched = state.layers and not state.infection_discard and not state.layers[0].secret
    if not (state.epidemics and untouched and state.turn.step in (Step.DRAWN, Step.INFECT)):
        raise Refusal(OnInfection.NO_SHUFFLE_TO_SKIP())
    table.change(infection_discard=state.layers[0].cards, layers=state.layers[1:])
