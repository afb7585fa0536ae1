"""The `set` lines that turn what the rules give into a saved position."""

from collections.abc import Iterator

from advisor.record.steps import GameStep
from advisor.rules import repairs, running
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.repairs import Repair, Stack, Switch
from advisor.rules.state import Cover, State


def lines_to_reach(step: GameStep) -> list[Repair]:
    """What must follow a drifted step's line to arrive at its saved position."""
    replayed = step.board_before if step.conflict else apply(step.board_before, step.entry).state
    have = set(_description(replayed)) if replayed else set()
    wanted = list(_description(step.board))
    # Cubes come off first, or the supply might not have those that go on.
    gone = [key for key in (replayed.cubes if replayed else ()) if key not in step.board.cubes]
    cleared = [repairs.SetCubes(city, color, 0) for city, color in gone]
    old = replayed.board.quarantines if replayed else ()
    lifted = [repairs.SetQuarantine(city, 0) for city in old if city not in step.board.quarantines]
    return [*cleared, *lifted, *(line for line in wanted if line not in have)]


def _description(state: State) -> Iterator[Repair]:
    """A position at the start of a turn, as `set` lines."""
    for (city, color), count in sorted(state.cubes.items(), key=lambda cubes: cubes[1]):
        yield repairs.SetCubes(city, color, count)
    for color, status in state.diseases.items():
        yield repairs.SetDisease(color, status)
    yield repairs.SetStations(tuple(sorted(state.stations)))
    yield repairs.SetOutbreaks(state.outbreaks)
    yield repairs.SetEpidemics(state.epidemics)
    yield from (repairs.SetQuarantine(*marker) for marker in sorted(state.quarantines.items()))
    if state.options.emergency_count:
        yield repairs.SetPatientZero(state.patient_zero)
        yield repairs.SetEmergencies(tuple(sorted(state.emergencies)))
        yield repairs.SetSwitch(Switch.RATE_ADVANCED, state.rate_advanced)
    for player in state.players:
        yield repairs.SetPawn(player.role, player.city)
        yield repairs.SetHand(player.role, player.hand)
        if can(player.role, Power.STORE_EVENT):
            yield repairs.SetStored(player.stored)
        if can(player.role, Power.SAMPLE):
            yield repairs.SetSamples(player.samples)
    yield repairs.SetStack(Stack.PLAYER_DISCARD, state.player_discard)
    yield repairs.SetStack(Stack.PLAYER_REMOVED, state.player_removed)
    yield repairs.SetStack(Stack.INFECTION_DISCARD, state.infection_discard)
    yield repairs.SetStack(Stack.INFECTION_REMOVED, state.infection_removed)
    yield repairs.SetInfectionTop(tuple(layer.cards for layer in state.layers))
    yield repairs.SetStrain(state.strain)
    yield repairs.SetStrainEffects(tuple(sorted(state.strain_effects)))
    yield repairs.SetCubesLost(state.cubes_lost)
    if terrorist := state.terrorist:
        hidden = terrorist.cover is Cover.HIDDEN
        cities = sorted(terrorist.whereabouts) if hidden else filter(None, [terrorist.city])
        yield repairs.SetTerrorist(terrorist.cover, tuple(cities))
        yield repairs.SetSecretCards(tuple(layer.secret for layer in state.layers))
    yield repairs.SetResult(state.result)
    yield repairs.SetTurn(state.active.role, state.turn.actions_left)
    yield repairs.SetStep(state.turn.step)
    yield repairs.SetSwitch(Switch.QUIET_NIGHT, state.quiet_night)
    yield repairs.SetBan(None if state.ban_seat is None else state.players[state.ban_seat].role)
    yield repairs.SetPlayerTop(state.player_top)
    for event in running.LASTING:
        seat = state.running.get(event)
        yield repairs.SetRunning(event, None if seat is None else state.players[seat].role)
    yield repairs.SetStruck(state.struck)
    yield repairs.SetSwitch(Switch.RESPONDED, state.responded)
