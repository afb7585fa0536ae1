"""Types an entry as a player does: letters until the right thing is highlighted, then Enter."""

from advisor.notation import canonical
from advisor.rules import entries as e
from advisor.rules.infection_deck import forecast_cards
from advisor.rules.infections import rumor_orders
from advisor.rules.pieces import Event
from tui.display.phrases import terms_of
from tui.entry.line import EntryLine
from tui.entry.matching import is_clear, ranked
from tui.entry.questions import ask


def answers(entry, state):
    """What the player has in mind, in the order in which the app may ask for it."""
    match entry:
        case e.See(cards) if not state.forecast:
            return [("look", "see"), *((card,) for card in cards)]
        case e.Order(cards) if state.looking is Event.INFECTION_RUMOR:
            return [(rumor_orders(forecast_cards(state))[entry],)]
        case e.Draw(cards) | e.Infect(cards) | e.See(cards) | e.Order(cards):
            return [(card,) for card in cards]
        case e.Discard(card) | e.EmergencyCard(card):
            return [(card,)]
        case e.Epidemic(card, effect, strain):
            return [(word,) for word in (card, effect, strain) if word]
        case e.Mutate(event, cards):
            return [(event,), *((card,) for card in cards)]
        case e.Move(e.Way.ESCORT) if not state.turn.actions_left:
            return [terms_of(entry)]
        case e.Treat(color, city, card) if card:
            return [terms_of(entry), ("treat", color, city), (card,)]
        case e.Quarantine(city, card, source):
            first = ("quarantine", "elsewhere") if city else ("quarantine",)
            return [first, *((word,) for word in (city, card, source) if word)]
        case e.Move(way, city, pawn, card, remove, declined):
            details = (card, remove, entry.passenger, "none" if declined else None)
            return [(city, way, *[pawn] * bool(pawn)), *((word,) for word in details if word)]
        case e.Build(source):
            return [("build",), (source,)]
        case e.Cure(color, cards, samples):
            payment = (f"with {samples} samples" if samples else "with cards alone",)
            kept = [(card,) for card in state.active.hand if card not in cards]
            return [("cure", color), payment, *kept]
        case e.Play(event):
            words = (entry.pawn, entry.city, entry.source, entry.role, entry.color, *entry.guests)
            if event is Event.SAMPLE_DELIVERY:
                words = (entry.giver, entry.city, entry.pawn)
            if event is Event.REEXAMINED_RESEARCH:
                words = (entry.city, entry.pawn)
            return [(event, "play"), *((word,) for word in words if word), *entry.cubes]
        case e.TerroristSign(e.Sign.DONE):
            return []
        case e.TerroristSign(e.Sign.REVEALS, _, cards):
            return [None, *((card,) for card in cards)]
        case e.TerroristSign(sign, city, cards):
            return [(sign, "terrorist"), *((word,) for word in (city, *cards) if word)]
    return [terms_of(entry)]


def keys_for(wanted, question, language="en"):
    """The keys that choose it, or None if the question does not offer it."""
    target = next((c for c in question.choices if _terms(c) == wanted), None)
    if target is None:
        return None
    words = [term.replace("-", " ") for term in wanted]
    attempts = [words[0][:n] for n in range(1, len(words[0]) + 1)]
    for count, word in enumerate(words[1:], 1):
        said = " ".join(earlier.split()[0][:3] for earlier in words[:count])
        attempts[3 * count :] += [f"{said} {word[:n]}" for n in range(1, len(word) + 1)]
    for text in sorted((text for text in attempts if not text.endswith(" ")), key=len):
        matches = ranked(question.choices, text, language)
        if matches[:1] == [target] and is_clear(matches, text, language, question.names):
            return f"{text}\n"
    line = EntryLine(lambda: ask(question), language)
    line.paste(words[0])
    tabs = line.offered.index(target) + (line.place is None)
    return f"{words[0]}{'<tab>' * tabs}\n"


def _terms(choice):
    if choice.terms[1:] and choice.terms[0] in tuple(e.Role):
        return choice.terms[:1]  # a player's name is one more way to find the role
    return choice.terms or (choice.plain,)


def enter(entry, state, question, press, done):
    """Answers each `question()` through `press`, until `done()`."""
    if isinstance(entry, e.First):
        return press(f"{canonical(entry)}\n")
    for wanted in answers(entry, state):
        keys = keys_for(wanted, question()) if wanted else "\n"
        if keys and not done():
            press(keys)
    if not done():
        press("\n")
    return None
