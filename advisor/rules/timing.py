"""What may happen when, and what to say when a line comes at the wrong moment."""

from advisor.rules.names import card_name, card_names, counted, player_name, role_name
from advisor.rules.pieces import Role
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, Awaiting, State, Step
from advisor.rules.status import awaiting, hand_limit, infection_rate, over_limit
from advisor.rules.table import Table


def waiting_for(state: State) -> str:
    """What has to come first, as a sentence."""
    turn = state.turn
    match awaiting(state):
        case Awaiting.OVER:
            return "The game is over."
        case Awaiting.SETUP:
            return "Finish the set-up first: the players, then the nine infected cities."
        case Awaiting.SEE:
            return "The Forecast is open: name its cards with `see`, top first."
        case Awaiting.ORDER:
            return "The Forecast is open: give the new `order`, top first."
        case Awaiting.MUTATION:
            return f"Resolve {card_names(turn.mutations_due)} first, with a `mutation` line."
        case Awaiting.EPIDEMIC:
            return "Resolve the Epidemic first: name the bottom card with `epidemic CITY`."
        case Awaiting.DISCARD:
            player = state.players[over_limit(state) or 0]
            return (
                f"{player_name(player)} holds {len(player.hand)} cards, and must first discard "
                f"or play events down to {hand_limit(player)}."
            )
        case Awaiting.INFECT if turn.bottom_due:
            return "The Mutation! card needs the bottom infection card first: `infect CITY`."
        case Awaiting.INFECT:
            cards = turn.infections_left if turn.revealed else infection_rate(state)
            return f"It is the infect step, with {counted(cards, 'card')} still to turn."
        case Awaiting.TERRORIST if state.terrorist and state.terrorist.reveal_due:
            return "Name the Bio-Terrorist's hand first, with `terrorist reveals CITY ...`."
        case Awaiting.TERRORIST:
            return "It is the Bio-Terrorist's turn, which ends with `terrorist done`."
        case _:
            return f"It is {player_name(state.active)}'s turn, and its cards are not drawn yet."


def why_no_action(state: State) -> str:
    """`waiting_for`, for a table that has gone on to its actions."""
    if awaiting(state) is Awaiting.INFECT and not state.turn.bottom_due:
        return f"{waiting_for(state)} If the table forgot to, enter `skip infect`."
    return waiting_for(state)


def expect(table: Table, *moments: Awaiting) -> bool:
    """Whether the game waits for one of these. If it does not, that is a breach."""
    if awaiting(table.state) in moments:
        return True
    table.breach(waiting_for(table.state))
    return False


def in_action_step(state: State) -> bool:
    return state.turn.step is Step.ACTIONS and over_limit(state) is None


def spend_action(table: Table, cost: int = 1) -> None:
    turn = table.state.turn
    if not in_action_step(table.state):
        table.breach(why_no_action(table.state))
    elif turn.actions_left < cost:
        table.breach(f"{player_name(table.active)} has no action left: draw two cards.")
    table.change_turn(actions_left=max(0, turn.actions_left - cost))


def need_role(table: Table, role: Role, deed: str) -> None:
    if table.active.role is not role:
        table.breach(
            f"Only the {role_name(role)} can {deed}, and it is {player_name(table.active)}'s turn."
        )


def use_once(table: Table, ability: Ability, deed: str) -> None:
    used = table.state.turn.used
    if ability in used:
        table.breach(f"{player_name(table.active)} can {deed} only once a turn.")
    table.change_turn(used=used | {ability})


def event_bar(state: State) -> str | None:
    """Why no event can be played now (B11.2), or None if one can."""
    turn = state.turn
    if turn.step is Step.DRAWN and not turn.between_cards:
        card = card_name(turn.mutations_due[0]) if turn.mutations_due else "the Epidemic"
        return f"That has to wait until {card} is resolved."
    if turn.bottom_due:
        return "That has to wait until the Mutation! card has its bottom card."
    if state.terrorist and state.terrorist.acted:
        return "That has to wait until the Bio-Terrorist's turn is over."
    return None


def refuse_unless(state: State, *moments: Awaiting) -> None:
    """For lines that mean nothing at any other moment, forced or not."""
    if awaiting(state) not in moments:
        raise Refusal(waiting_for(state))
