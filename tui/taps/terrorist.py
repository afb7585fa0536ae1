"""The Bio-Terrorist's own phone."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, SecretAction, TerroristSign
from advisor.rules.infection_deck import secret_cards
from advisor.rules.pieces import City
from advisor.rules.state import Cover, Step
from tui.display.phrases import phrases
from tui.display.secret_log import action_phrase, action_phrases
from tui.entry.calling import Effect
from tui.entry.picks import by_name, pick_card, pick_city
from tui.entry.questions import Choice, Dialogue, Question, ask, framed
from tui.live.visibility import Audience
from tui.taps.context import TapContext

_Then = Callable[[], Dialogue[Effect]]


def now(context: TapContext) -> Dialogue[Effect]:
    state, play, style = context.view.state, context.live.secret_play, context.style
    terrorist, standing = state.terrorist, play.standing()
    if (
        state.result
        or terrorist is None
        or (terrorist.cover is Cover.OUT and not terrorist.reveal_due)
    ):
        return (yield from ask(Question[Effect]("" if state.result else "You have left the game")))
    if must_state_secret(context):
        return (yield from state_secret(context))
    if state.turn.step is not Step.TERRORIST or state.forecast:
        guide = ["If a pawn walks in on you, the table is told at once."]
        return (yield from ask(Question[Effect]("It is the team's turn", guide=guide)))

    legal = play.legal()
    choices: list[Choice[_Then]] = [
        Choice(partial(_take, action, context), action_phrase(action, style))
        for action in legal
        if action.deed is not Deed.CHARTER
    ]
    if goals := [action.city for action in legal if action.deed is Deed.CHARTER and action.city]:
        choices.append(Choice(partial(_charter, goals, context), "charter a flight…"))
    done = action_phrases([a for part in standing.turns[-1].parts for a in part.actions], style)
    end: Choice[_Then] = Choice(partial(_take, SecretAction(Deed.PASS), context), "End the turn")
    prompt = "Your turn" if legal else "You have no action left"
    guide_line = done or "Two actions and one free drive, in any order."
    return (yield from (yield from ask(Question(prompt, choices, end, guide=[guide_line])))())


def must_state_secret(context: TapContext) -> bool:
    terrorist, play = context.view.state.terrorist, context.live.secret_play
    if terrorist is None or context.view.state.result:
        return False
    return play.standing().secret is None or terrorist.reveal_due or play.misfit() is not None


def state_secret(context: TapContext) -> Dialogue[Effect]:
    state, play, style = context.view.state, context.live.secret_play, context.style
    misfit = play.misfit()
    guide = [Text(f"{style.say(misfit)} Name them again.", style.warning)] if misfit else []
    hand: list[City] = []
    for nth in range(1, (count := secret_cards(state)) + 1):
        cards = by_name(set(play.holdable()) - set(hand), style)
        asking = pick_card(f"Your infection card {nth} of {count}", style, cards)
        hand.append((yield from framed(asking, guide)))
    likely = by_name(state.terrorist.whereabouts if state.terrorist else CITIES, style)
    prompt = "Where do you start?" if state.opening else "Where are you?"
    city = yield from framed(pick_city(prompt, style, likely), guide)
    return partial(_show, lambda: play.state_secret(city, hand), context)


def can_act(context: TapContext) -> bool:
    state, play = context.view.state, context.live.secret_play
    on_turn = state.turn.step is Step.TERRORIST and not state.forecast
    return on_turn and play.standing().secret is not None and not play.misfit()


def can_take_back(context: TapContext) -> bool:
    live, play = context.live, context.live.secret_play
    if not live.state.terrorist or live.opened:
        return False
    is_own = bool(live.game.undos) and live.game.undos[-1].by == context.phone.author
    return bool(play.standing().turns[-1].actions) or (is_own and play.has_just_ended)


def take_back(context: TapContext) -> Dialogue[Effect]:
    def effect() -> str:
        if context.live.secret_play.take_back():
            context.live.undo(Audience.TERRORIST)
        return "Your last action is taken back."

    yield from ()
    return effect


def suggestion(context: TapContext) -> Dialogue[Effect]:
    action = context.live.secret_play.suggest()
    choice = Choice(action, action_phrase(action, context.style))
    yield from ask(Question("The suggestion", [choice], listed=True))
    return (yield from _take(action, context))


def _charter(goals: Sequence[City], context: TapContext) -> Dialogue[Effect]:
    goal = yield from pick_card("A charter flight to", context.style, by_name(goals, context.style))
    return (yield from _take(SecretAction(Deed.CHARTER, goal), context))


def _take(action: SecretAction, context: TapContext) -> Dialogue[Effect]:
    play, style = context.live.secret_play, context.style
    if action.deed is Deed.PASS:
        return partial(_show, play.end_turn, context)
    if action.deed is Deed.DRAW:
        cards = by_name(play.drawable(), style)
        action = SecretAction(Deed.DRAW, (yield from pick_card("You draw", style, cards)))
    return partial(_show, partial(play.act, action), context)


def _show(step: Callable[[], tuple[TerroristSign, ...]], context: TapContext) -> str:
    if not (signs := step()):
        return "The table sees nothing of that."
    context.live.enter(*signs, viewer=Audience.TERRORIST)
    return f"The table is told: {phrases(signs, context.style).plain}"
