"""Puts a chatty line into plainer words, once it could not be read as it stands.

The rules work on text in which `C0` is a city, `P0` a player, `E0` an event and `K0` a colour,
numbered by their place in the line. None drops a negation, or a name that it has not checked, and
the result is read and checked like any other line.
"""

import re
from collections.abc import Sequence
from typing import Final

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.words import Word, split
from advisor.rules.board import CITIES
from advisor.rules.state import Awaiting, State

_KINDS: Final = {"C": terms.CITY, "P": terms.PLAYER, "E": terms.EVENT, "K": terms.COLOR}
_FULL: Final = 3  # cubes
_PARTS: Final = {
    "<city>": r"C\d+",
    "<player>": r"P\d+",
    "<event>": r"E\d+",
    "<color>": r"K\d+",
    "<the>": r"(?:(?:the|a|an|my|his|her|our|their) )?",
    "<who>": r"(?:(?:P\d+|i|we|he|she|im|ill) (?:is |am |has |have )?)?",
    "<link>": r"(?:(?:,|and|so|to|which|that) )*",
    "<end>": r"(?=$|[,;] |and |then )",
    "<station>": r"(?:research )?(?:stations?|labs?|cent(?:er|re)s?)",
    "<treat>": r"(?:treat|remov|clear|wip|heal)(?:e|s|es|ed|ing)?",
    "<pay>": r"(?:turn|hand|cash|trad|discard|spen|use)\w*(?: in)?",
    "<take>": r"(?:takes?|took|taking|grab(?:s|bed)?|gets?|got)",
}

_Rules = list[tuple[re.Pattern[str], str]]


def _rules(table: str) -> _Rules:
    """A rule a line, as `PATTERN => WORDS`. A pattern starts at a word, and ends with a space."""
    for part, pattern in _PARTS.items():
        table = table.replace(part, pattern)
    rows = (line.partition("=>") for line in table.strip().splitlines())
    return [(re.compile(rf"(?<!\S)(?:{old.lstrip()})"), f"{new} ".lstrip()) for old, _, new in rows]


_ALWAYS: Final = _rules(r"""
    ^(?:oh no|uh oh|oh dear|of course|bad luck|all right) (?:, )?=>
    (?:nice|great|cool|phew|yikes|ouch|argh|oof|alright|lol|haha|woo|hooray|yes|yeah|well) =>
    (?:damn|dammit|bloody|stupid|sadly|luckily|unfortunately|finally|quickly|simply|already) =>
    (?:shell|hell|ive|weve|they|theyre) =>
    (?:decides?|decided|chooses?|chose|manages?|managed) to =>
    (?:for|as|with) <the>(?:first|second|third|fourth|last|final|next) action (?:, )?=>
    <the>(?:first|second|third|fourth|last|final|next|1st|2nd|3rd|4th) action (?:is |was |, )?=>
    action [1-4] (?:, )?(?=[a-z])=>
    after that => then
    (?:this turn|right away|as well|right now) =>
    (<event>) event (?:card )?=> \1
    event (?:card )?(?:, )?(<event>) => \1
    from <the>hand =>
    ((?:play\w*|use[sd]?|using) <the><event>) instead of discarding (?:, )?=> \1
    (<player>) (?:gets|got|is|was) airlifted => airlift \1
    (<player>) (?:, )?(?:send|mov|fly|tak)ing (?:him|her|them) to => \1 to
    (<event>) (?:to |and )?(?:get|gets|getting|got) rid of => \1 remove
    (<event> .*<city>) (?:from|out of) the (?:game|(?:infection )?discard(?: pile)?) => \1
    (<event>) (?:, )?<the><station> goes => \1
    ^<who>free (?=<station> .*<event>)=>
    (<event>) <link>(?:no infections?|skip\w* <the>infect\w*(?: step| phase)?) $=> \1
""")

_ACTING: Final = _rules(r"""
    ^after (\w+ing) (?:, )?(?=i |we |he |she |<player> )=> \1 then
    <station> (?:hop|jump)\w* => shuttle
    (?:hop|jump|stroll|rush|ride|rode|return)(?:s|ed|ped|ping|ing)? => drive
    (?:catch\w* |caught |<take> )?<the>(?:private )?(?:plane|jet)s? => fly
    (?:catch\w*|caught) (?=<the>(?:direct|charter|shuttle|flight|ferry))=> take
    <take> <the>(?:train|bus|car|boat) => drive
    (?:straight|directly|over|all the way) (?=to )=>
    (?:one|1|a) (?:step|space|city) (?=to )=>
    (?:fly\w* |flew )?(?:<station> to|between) <station> => shuttle
    ^(<who>)(?:from )?(<city> to <city>) => \1drive from \2
    ^(<who>)(?:left|leaves?) (<city>) for => \1drive from \2 to
    ^(?=(?:<city> (?:, |then |and )+)+(?:<treat>|build) )=> drive
    (driv\w+|drove) to (<city>) (?:via|through) (<city>) => \1 to \3 then to \2
    (?:through|via) (<city>) to => to \1 then to
    (to <city>) (?:, )?(?:discarding|using|spending|with) (?:the|its|that) card <end>=> \1 with_it
    (?:, )?(?:paying with|by discarding|by spending|paid with) => with
    ^(<who>)(?:use[sd]?|using) <the>(?:special )?(?:ability|power) to => \1
    (?:pulls?|pulled|summons?|summoned) (?=<the><player> )=> bring
    (?:set|sets|setting) up (?=<the>(?:new )?<station>)=> build
    (?:plonk|plop|slap|open|add|erect|establish)\w* (?:down )?(?=<the>(?:<station>|rs) )=> build
    (?:new|another) (?=<station>)=>
    (?:at|in) the (<city>) <station> => in \1
    at <the><station> <end>=>
    (?:spend\w*|spent|use[sd]?|using) (\w+) actions? (?:to |on )?<treat> => treat \1
    (?:knock\w*|gets? rid of|got rid of|kill\w*) (?=(?:\S+ ){0,3}cubes? )=> remove
    <take> (?=(?:\S+ ){1,2}off (?:<city> )?<end>)(?=(?:\S+ )?<color> )=> remove
    (<treat> <the>)(?:last|final) (?=(?:<color> )?cube )=> \1
    (<treat> <the>)remaining => \1all
    (red|blue|black|yellow)s => \1
    a couple(?: of)? => two
    (<treat>) (?:it|them) (?=all |both )=> \1
    ((?:clear|wip)\w*) (?:it|them) => \1
    (<treat> (?:<color> |here |there )?)(?:too|again|once more|another(?: one)?) => \1
    (<city> (?:card )?)off (?=<the><player> )=> \1from
    <pay> <the>(?:[45]|four|five) (<color> )?(?:cards )?(?:to|for|and) <the>cure[sd]? => cure \1
    ^<who>(?:no more|skip\w* <the>(?:last|remaining|other)) actions? $=> pass
""")

_DECK: Final = r"(?:from|off) (?:of )?(?:the )?(?:top of the )?"
_ORDINALS: Final = r"(?:the )?(?:first|second|third|fourth|last|other|1st|2nd|3rd)(?: one)?"
_BY_MOMENT: Final = {
    Awaiting.ACTION: _ACTING,
    Awaiting.DRAW: _rules(rf"""
        {_DECK}(?:player )?(?:deck|pile) =>
        ^(?:the )?top (?:two |2 )?cards => draw
        ^(?:one|{_ORDINALS}) (?:card )?(?:is |was )?(?:, )?(?=<city> |<event> |an |epidemic )=> draw
        (?:, )?(?:and )?{_ORDINALS} (?:card )?(?:is |was )?(?:, )?=> and
        (?:plus|followed by|along with) => and
        ^end of (?:my )?turn (?:, )?=>
    """),
    Awaiting.EPIDEMIC: _rules(rf"""
        {_DECK}bottom (?:of the (?:infection )?(?:deck|pile) )?=>
        of the (?:infection )?(?:deck|pile) =>
        ^<who>(?:pull\w*|drew|draws?|flip\w*|got) (?=<city> $)=> epidemic
        (?:(?:put|puts|add|adds|added|place|placed|gets?|got) )?(?:3|three) cubes =>
        ^(?:on|in|to|onto) (?=<city> )=>
        <link>(?:then )?(?:re)?(?:shuffl|intensif)\w* (?:the discards? (?:pile )?)?$=>
    """),
    Awaiting.INFECT: _rules(rf"""
        {_DECK}infection (?:deck|pile) =>
        ^<who>(?:turn\w* (?:over|up)|reveal\w*|(?:the )?(?:disease|virus) spreads?) => infect
        (infect\w*) (?:step|phase) => \1
        ^{_ORDINALS} (?:infection )?(?:card )?(?:is |was )?(?:, )?=> infect
        (?:, )?(?:and )?{_ORDINALS} (?:infection )?(?:card )?(?:is |was )?(?:, )?=> and
        (?:add\w* |put\w* |place[sd]? )?(?:a|one|1|another) cube (?:on|to|in|onto) =>
        (<city>) (?:came up|comes up|(?:gets?|got|is|was) hit) => \1
        (<city>) (?:gets?|got) (?:a|one|1|another) cube => \1
        (<city>) (?:again|too) => \1
        (?:plus|followed by) => and
    """),
    Awaiting.DISCARD: _rules(r"""
        ^<who>(?:(?:over|at) )?(?:the )?(?:hand )?limit (?:, )?(?:so )?=>
        ^<who>(?:have |has )?(?:too many|8|9|eight|nine) cards (?:, )?(?:so )?=>
        (?:, )?(?:to get |to go |getting )?(?:back )?down to (?:7|seven) (?:cards )?=>
        (?:for|because of|due to) (?:the )?hand limit =>
        (?:goes |went )?(?:in|into|to|on) the discard(?: pile)? =>
        (?:let|lets|letting) go of => discard
        (?:ditch|dump|bin|chuck|lose|scrap|trash)(?:s|es|ed|ned|ing|ning)? => discard
    """),
}


def plainer(words: Sequence[Word], context: Context) -> list[Word] | None:
    """None if no rule has anything to say about the words."""
    state = context.state
    if not (state and state.players) or any(word.is_key for word in words):
        return None
    typed, names = _tagged(words, context)
    text = typed
    if context.awaiting in (Awaiting.INFECT, Awaiting.EPIDEMIC):
        text = _without_colors(text, names)
    if context.awaiting is Awaiting.INFECT:
        if re.search(r"cube|spread", text) and _borders_a_full_city(names, state):
            return None  # the cube may come from an outbreak, and not from a card
        text = _without_outbreaks(text, names, state)
    for pattern, plain in (*_ALWAYS, *_BY_MOMENT.get(context.awaiting, ())):
        text = pattern.sub(plain, text)
    text = re.sub(r"(C\d+) with_it", r"\1 with \1", text)
    if context.awaiting is Awaiting.ACTION:
        text = re.sub(r"(?<= to )me $", f"{state.active.role} ", text)
    if text == typed or re.search(r"\b(and|then) $", text):
        return None  # a step that has lost all its words was not chatter
    return split(re.sub(r"[CPEK]\d+", lambda tag: names[tag[0]], text).lstrip(", ")) or None


def _tagged(words: Sequence[Word], context: Context) -> tuple[str, dict[str, str]]:
    """The text for the rules, and the canonical word of each tag."""
    text, names, place = "", {}, 0
    while place < len(words):
        word, length = words[place], 1
        token = word.folded.strip("()")
        if token != "epidemic":
            for kind, vocabulary in _KINDS.items():
                if match := context.whole(vocabulary, words[place:]):
                    token, length = f"{kind}{place}", match.length
                    names[token] = match.terms[0].word
                    break
        mark = "; " if word.mark == ";" else ", " * bool(word.mark and place)
        text += f"{mark}{token} "
        place += length
    return text, names


def _without_colors(text: str, names: dict[str, str]) -> str:
    """`Lima gets a yellow` is a cube, if that is Lima's colour."""

    def cube(found: re.Match[str]) -> str:
        if CITIES[names[found["city"]]].color != names[found["color"]]:
            return found[0]
        return re.sub(r"K\d+( cube)?", "cube", found[0]).replace("cubes", "cube")

    color = r"(?P<color>K\d+)(?: cubes?)?"
    text = re.sub(rf"(?P<city>C\d+) (?:gets?|got) \w+ {color}", cube, text)
    text = re.sub(rf"{color} (?:on|to|in|onto) (?P<city>C\d+)", cube, text)
    return re.sub(r"\b(3|three) cube ", r"\1 cubes ", text)


def _borders_a_full_city(names: dict[str, str], state: State) -> bool:
    full = [city for (city, _), cubes in state.cubes.items() if cubes == _FULL]
    return any(name in CITIES[city].links for city in full for name in names.values())


def _without_outbreaks(text: str, names: dict[str, str], state: State) -> str:
    """`Lima outbreaks` is its card, unless the line could be telling where an outbreak spread."""

    def card(found: re.Match[str]) -> str:
        city = names[found["city"]]
        color, links = CITIES[city].color, CITIES[city].links
        full = {each for each in (city, *links) if state.cubes.get((each, color)) == _FULL}
        is_card = full == {city} and set(links).isdisjoint(names.values())
        return f"{found['city']} " if is_card else found[0]

    cause, end = r"(?:(?:caus|trigger)\w+ )?(?:an )?", _PARTS["<end>"]
    after = rf"(?P<city>C\d+) {_PARTS['<link>']}(?:it )?{cause}(?:outbreaks?|outbroke) {end}"
    text = re.sub(rf"(?:an )?outbreak (?:in|at) (?P<city>C\d+) {end}", card, text)
    return re.sub(after, card, text)
