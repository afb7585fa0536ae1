"""Every sentence that can be typed. One that has none of these shapes records nothing.

(a|b) [a] (a)+   one of them; one or none; one or more
drive*           that verb in the present or the past
<city>           a name in full, or a number, for that field; <pawn's> has its ending
{count=1}        no word: the field gets this value
@draw            no word, but only at such a moment
~                no word: this may be only a remark, so its meaning is offered and not recorded
CAPITALS         one of `PARTS`
"""

from typing import Final

PARTS: Final = {
    "WHO": "[(ok|okay) [,]] [so] [now] [DOER [HELPING]|(im|hes|shes) @ing|just]",
    "DOER": "(i|we|he|she|[the] <subject> [:])",
    "HELPING": "((is|am|are) @ing|(has|have) [just] @past|just|then)",
    "THE": "[the|a|an|my|his|her|our|their]",
    "AND": "([,] (and [then]|then)|,)",
    "OTHER": "([the] <pawn>|[the] <pawn's> pawn)",
    "PAWN": "[myself|himself|herself|my pawn|OTHER]",
    "LIFTED": "(OTHER|(himself|herself) {self=1})",
    "TOWARDS": "[back|over|down|up|across|on] [from <place>] (to|into)",
    "TO": "(TOWARDS <city> [from <place>]|TOWARDS [the] <joined>)",
    "PAY": "[[,] (with|using|discarding|spending) THE <paid> [card]]",
    "SPEND": "@action (discard*|use*|play*|spend*|burn*) THE <paid> [card] (to|and)",
    "HERE": "[here|there {there=1}|(in|at) <place>]",
    "WHERE": "([off] HERE|(from|off) <place>)",
    "TREAT": "WHO (treat*|heal*)",
    "GIVE": "(give*|hand*|pass*)",
    "SOME": "([all {every=1}] <count>|a {count=1}|all [the] {count=0}|both {count=2} {every=1})",
    "TIMES": "(SOME|once {times=1}|twice {times=2}|<times> times)",
    "CUBES": "[<color>] (cube|cubes)",
    "STATION": "THE [new] [research] (station|lab|center|centre|rs)",
    "CARD": "THE <card> [card]",
    "CARDS": "CARD [([AND] CARD)+]",
    "HELD": "THE <held> [card]",
    "HELDS": "HELD [([AND] HELD)+]",
    "LIST": "<cards> [([AND] <cards>)+]",
    "ONE": "THE <drawn> [card|event]",
    "DRAWN": "ONE (@draws-1|@draws-2 [AND] ONE|@draws-3 [AND] ONE [AND] ONE)",
    "TURNED": "[in|at] THE <cards> [card] [([AND] [in|at] THE <cards> [card])+]",
    "PLAY": "WHO (play*|use*) THE",
    "WITH": "(with|using) THE",
    "EVENT": "[event] [card] [:]",
    "TERRORIST": "[the] (terrorist|bio terrorist|bio-terrorist|bioterrorist)",
    "HE": "(TERRORIST [:]|@terrorist [he|she])",
}

SHAPES: Final = {
    "move": """
        WHO (move*|go*|walk*|travel*|head*|hop*|~ going) PAWN TO [(via|through) <via>] PAY
        WHO (send*|bring*|pull*) OTHER TO
        [the] <pawn> [back] to (<city>|[the] <joined>)
        @action <place> (> <city>)+
        ~ @action [from] <place> to <city>
    """,
    "drive": """
        WHO (drive*|ferry*|sail*|take* THE ferry) PAWN (TO|<city>)
        @route [[back] to] <city> {again=1}
    """,
    "go": "WHO drive* PAWN TO (via|through) <via>",
    "fly": """
        WHO (fly*|[take*] THE flight) PAWN (TO|<city>) PAY
        WHO SPEND fly* (PAWN TO|there {there=1})
    """,
    "direct": "WHO (fly* direct|[take*] THE direct [flight]) PAWN (TO|<city>) PAY",
    "charter": "WHO ([SPEND] charter* [a flight]|[take*] THE charter [flight]) PAWN TO PAY",
    "shuttle": "WHO (shuttle*|[take*] THE shuttle [flight]) PAWN TO",
    "dispatch": "WHO dispatch* OTHER TO",
    "ops-flight": "WHO ops-flight TOWARDS <city> [,] (with|using|discarding) CARD",
    "pilot": "WHO (pilot*|jump*) TO [[,] (with|taking|bringing) [the] <passenger>]",
    "escort": "WHO escort* OTHER TO",
    "rush": "WHO rush* TO",
    "quarantine": "WHO quarantine* [here|[in] <city> [[,] (with|using|discarding) CARD]]",
    "respond": "[the] first responder respond* [and treat* <color>]",
    "treat": """
        TREAT [[the] <color> [cube|disease|~ cubes]|[the] disease] (WHERE|<place>) [TIMES]
        TREAT (SOME [<color>] [cube|cubes] WHERE|<place> <color>)
        WHO treat* <color> (AND <color>)+ HERE
        WHO (remove*|clear*) SOME (<color> [cube|cubes]|cube|cubes) WHERE
        WHO @no-samples (take*|pick* up|cure*|wipe* out) SOME CUBES WHERE
        WHO (clear*|wipe* [out]) {count=0} (<place>|[all] [the] <color> [cubes] WHERE)
        <count> treat [<color>]
    """,
    "build": """
        WHO (build*|construct*) [STATION] (HERE|<place>) PAY [, moving STATION from <source>]
        WHO ((put*|place*|set* up) STATION HERE PAY|SPEND build* [STATION] HERE)
        ~ STATION (in|at) <place>
    """,
    "give": """
        WHO GIVE ([both] CARDS [over] to [the] <receiver>|[the] <receiver> CARDS) HERE
        [the] <subject> GIVE (CARDS to me|me CARDS)
    """,
    "take": """
        WHO (take*|get*|receive*|grab*) CARDS (from|off) [the] <giver> HERE
        WHO (take*|grab*) (CARD|[the] <giver's> <card> [card]) HERE
    """,
    "share": """
        WHO (share*|trade*) [knowledge [:]] CARD [with [the] <partner>] HERE
        WHO (share*|trade*) [knowledge [:]] CARD (to [the] <receiver>|from [the] <giver>) HERE
        WHO share* knowledge [with [the] <partner>] HERE
    """,
    "cure": """
        WHO cure* ([the] <color> [disease] HERE [(with|using) LIST]|(with|using) LIST)
        WHO (discover*|find*) THE (<color> cure|cure for [the] <color> [disease]) HERE
        WHO discover* THE cure HERE [(with|using) LIST]
        ~ <color> [is] cured
    """,
    "pass": """
        WHO (pass*|(end*|finish*) THE turn|(pass*|skip*) the rest of THE (turn|actions))
        ~ (done|end of turn)
    """,
    "retrieve": "WHO retrieve* HELD",
    "consult": "WHO consult* CARD from [the] <giver>",
    "sample": "WHO (sample*|take* a sample of) <color>",
    "capture": "WHO capture* [TERRORIST]",
    "discard": "WHO (discard*|drop*|toss*|ditch*|dump*|throw* away|get* rid of) HELDS",
    "draw": """
        WHO (@action draw*|@draw (draw*|pick* up|pull*|get*)) [<count> cards [,]] [:] DRAWN
        @draw [[the] <subject> :] [THE [player] cards (:|are|were)] DRAWN
    """,
    "epidemic": """
        THE epidemic [card|city] (in|at|on|hit*|strike*|@epidemic ((is|was) [in]|,|.)) <card>
        [the] bottom [infection] (card|city) [is|was|:] <card>
        WHO @epidemic (draw*|pull*|flip*) <card> (from|off) the bottom
    """,
    "infect": """
        WHO (@team infect*|@infect (flip*|turn* over)) [<count> (cards [:|,]|:)|:] TURNED
        WHO @infect ~ (add*|put*|place*) (a|one) cube (to|on|in) <cards>
        WHO @infect (draw* TURNED from the infection deck|~ (draw*|get*) TURNED)
        @infect [the] (infections|infection [step|(card|cards) [is|are|was|were]]) [:] TURNED
        @infect (([the] <subject> :|infected was) LIST|LIST (get*|~ [is|are|was|were]) infected)
    """,
    "see": "WHO see* LIST",
    "first": "[the] <starter> (starts|goes first)",
    "play": """
        PLAY <event> EVENT
        (PLAY <airlift> EVENT [on|to (move|fly|send)]|WHO airlift* {event=airlift}) LIFTED [,] TO
        (WHO (move*|fly*|send*) LIFTED|[the] <pawn> (move*|fly*|go*)) TO WITH <airlift>
        [PLAY] <government-grant> EVENT [to (build|put) [STATION]] [in|at|on] <city>
        WHO (build* [STATION]|put* STATION) (in|at) <city> WITH <government-grant>
        [PLAY] <resilient-population> EVENT [on|[to] remove*] THE <city> [card]
        WHO remove* THE <city> [card] WITH <resilient-population>
        [PLAY] <new-assignment> EVENT [the] <pawn> (to|becomes) [the] <role>
        [PLAY] <special-orders> EVENT on [the] <pawn>
    """,
    "terrorist draw": "HE draw* [a card]",
    "terrorist done": "HE ([is] done|end* THE turn)",
    "terrorist infect": "(HE infects|TERRORIST infected) [in] <city>",
    "terrorist spotted": "[HE [is|was]] spotted [in|at] <city>",
    "terrorist discard": "TERRORIST discard* THE <city> [card]",
    "terrorist escape": "HE escape* to <city>",
    "terrorist sabotage": "HE sabotage* <city> WITH <cards> [card]",
}
"""The head of each line, and the ways to say it, one to a row."""

_IRREGULAR: Final = (
    "go went gone, send sent, bring brought, drive drove driven, fly flies flew flown, "
    "build built, give gave, take took, get got, draw drew drawn, see saw, spend spent, "
    "find found, throw threw, strike struck, ferry ferries ferried, "
    "travel traveled travelled, put, set, hit"
)
PAST: Final = {verb: forms for verb, *forms in map(str.split, _IRREGULAR.split(","))}
_DOUBLING: Final = {"drop", "flip", "get", "grab", "hit", "hop", "put", "set", "skip", "travel"}


def tenses(verb: str) -> frozenset[str]:
    """Without `going`, which often tells of a plan.

    >>> {"moves", "moved", "moving"} < tenses("move") and "flew" in tenses("fly")
    True
    """
    stem = verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e" * (verb != "see"))
    present = verb + ("es" if verb.endswith(("s", "sh", "ch", "o")) else "s")
    forms = {verb, present, f"{stem}ing", *PAST.get(verb, [f"{stem}ed"])}
    return frozenset(forms - {"going", "flys", "ferrys"})
