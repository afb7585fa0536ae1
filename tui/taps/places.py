"""Taking a place, handing it on, and agreeing that its secrets may come out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text

from advisor.rules.refusal import Refusal
from tui.entry.calling import Effect, at_once
from tui.entry.ending import IS_IT_OVER, WHAT_OPENS
from tui.entry.picks import role_choice
from tui.entry.questions import Choice, Dialogue, Question, ask, free_text, menu
from tui.live.places import Consent, Secrets
from tui.live.seating import Bystander, Post
from tui.taps.context import TapContext
from tui.taps.people import person, place_name
from tui.words.refusals import OnPhones
from tui.words.table import AtTable

_WHY_A_CODE: Final = {
    Consent.OWNER: AtTable.OWNED(),
    Consent.TABLE: AtTable.NEEDS_TABLE(),
    Consent.CROSSING: AtTable.CROSSES(),
}


def take_place(context: TapContext) -> Dialogue[Effect]:
    seating, phone, secrets, say = (
        context.seating,
        context.phone,
        context.secrets,
        context.style.say,
    )
    post = yield from menu("Who are you?", list(_places(context)))
    if post == phone.post:
        return (yield from at_once())
    consent, place = secrets.consent_for(seating, phone, post), place_name(post, context.view.state)
    if consent is Consent.TABLE and seating.locked and post not in seating.codes:
        raise Refusal(OnPhones.LOCKED_IN())
    code = None
    is_new_secret = secrets.is_private(post) and post in secrets.shown_at - {*phone.seen}
    # With open hands, the Bio-Terrorist could look at them from a private tab.
    may_be_spy = {post, Bystander.TERRORIST} <= secrets.shown_at and not phone.seen
    if consent is not Consent.NONE:
        guide = [say(_WHY_A_CODE[consent]), say(AtTable.LAPTOPS_CODE())]
        code = yield from free_text(say(AtTable.ASK_CODE(place=place)), guide=guide)
    elif is_new_secret or seating.is_taken(post):
        why = AtTable.SHOWS_SECRETS() if is_new_secret else AtTable.IS_TAKEN()
        sure = Choice(None, "Yes, that is me")
        yield from ask(Question(say(AtTable.ASK_SECRET(place=place)), (), sure, guide=[say(why)]))

    def sit() -> None:
        if code is not None:
            seating.spend_code(post, code, needs_laptop=consent is not Consent.OWNER)
        who, displaced = person(phone.author, context.view.state), seating.sitter(post)
        seating.sit(phone, post)
        if consent is Consent.CROSSING:
            seating.forget(phone, [seen for seen in phone.seen if secrets.are_opposed(seen, post)])
        if displaced:
            displaced.told = [say(AtTable.DISPLACED(place=place))]
        if displaced or is_new_secret or code is not None or may_be_spy:
            shows = secrets.is_private(post)
            context.announce(AtTable.TOOK(who=who, place=place, secret=shows), phone)

    return sit


def _places(context: TapContext) -> Iterator[Choice[Post]]:
    state, style, seating = context.view.state, context.style, context.seating
    places: list[Choice[Post]] = [
        Choice(seat, role_choice(player.role, style, player.name).label)
        for seat, player in enumerate(state.players)
    ]
    if state.terrorist and not context.view.practice:
        label = Text.assemble(style.terrorist_pawn, " Bio-Terrorist")
        places.append(Choice(Bystander.TERRORIST, label))
    for place in places:
        owner = seating.owner(place.value)
        if not (context.secrets.is_private(place.value) or seating.is_taken(place.value)):
            owner = None
        note = "" if owner is None else "taken" if owner else "needs a code"
        yield replace(place, note="you" if owner == context.phone.key else note)
    yield Choice(Bystander.TABLE, "The whole table", note="one screen that enters for everybody")
    yield Choice(Bystander.WATCHER, "Just watching")


def may_hand_over(context: TapContext) -> bool:
    post = context.phone.post
    return post is not None and context.secrets.is_private(post) and not context.seating.locked


def hand_over(context: TapContext) -> Dialogue[Effect]:
    post = context.phone.post
    assert post is not None
    guide = ["The phone that types the code sees all that this one does, and everybody is told."]
    yield from ask(Question("Move to another phone?", (), Choice(None, "Show a code"), guide=guide))
    return (yield from at_once(partial(context.seating.give_code, post, from_laptop=False)))


def own_code(context: TapContext) -> str:
    """The sentence with the code that this phone has asked for, while that holds."""
    post = context.phone.post
    if post is None or not (code := context.seating.codes.get(post)) or code.from_laptop:
        return ""
    place = place_name(post, context.view.state)
    return context.style.say(AtTable.CODE(place=place, code=code.digits))


def acknowledge(context: TapContext) -> Dialogue[Effect]:
    def effect() -> None:
        context.phone.told = []
        context.seating.save()

    return at_once(effect)


def withdraw_code(context: TapContext) -> Dialogue[Effect]:
    assert context.phone.post is not None
    return at_once(partial(context.seating.void_code, context.phone.post))


def confirm_end(context: TapContext) -> Dialogue[Effect]:
    """Each owner of a secret agrees, so that no slip and no single phone opens the others'."""
    live, seating, post, state = (
        context.live,
        context.seating,
        context.phone.post,
        context.view.state,
    )

    def awaited() -> list[Post]:
        return Secrets.of(live).awaited(seating, len(state.players))

    def agree() -> None:
        seating.agreed |= set() if post is None else {post}
        seating.version += 1
        if not awaited():
            live.open_hands()

    if post is Bystander.WATCHER or (post in seating.agreed and awaited()):
        others = [person(str(each), state) for each in awaited() if each is not Bystander.TABLE]
        prompt = (
            context.style.say(AtTable.AWAITED(who=others)) if others else "Waiting for the team"
        )
        guide = [
            "The secrets come out once they confirm that the game is over, or the laptop does."
        ]
        return (yield from ask(Question[Effect](prompt, guide=guide)))
    guide = [WHAT_OPENS, "If the last entry was a slip, take it back instead."]
    return (yield from ask(Question(IS_IT_OVER, [Choice(agree, "Yes, it is over")], guide=guide)))
