"""What cities, roles, events and colours are called in each language."""

from collections.abc import Mapping
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.names import card_name
from advisor.rules.pieces import Color

LANGUAGES: Final = {"en": "English", "hu": "Magyar", "nl": "Nederlands", "pl": "Polski"}

# Hungarian, Dutch and Polish, where a rulebook has a name. A second one follows a slash.
_RULEBOOK_NAMES: Final[Mapping[str, tuple[str, str, str]]] = {
    "contingency-planner": ("Készenléti elemző", "Crisismanager", ""),
    "dispatcher": ("Diszpécser", "Logistiek manager", "Dyspozytor"),
    "medic": ("Orvos", "Arts", "Medyk"),
    "operations-expert": (
        "Műveleti tiszt/Szervezési szakértő",
        "Projectleider",
        "Ekspert Operacyjny",
    ),
    "quarantine-specialist": ("Karanténspecialista", "Quarantainespecialist", ""),
    "researcher": ("Kutató", "Onderzoeker", "Badacz"),
    "scientist": ("Mikrobiológus/Tudós", "Wetenschapper", "Naukowiec"),
    "archivist": ("Levéltáros", "", ""),
    "containment-specialist": ("Vesztegzár szakértő", "", ""),
    "epidemiologist": ("Járványügyi szakértő", "", ""),
    "field-operative": ("Mintabegyűjtő", "", ""),
    "generalist": ("Mindenes", "", ""),
    "troubleshooter": ("Hibaelhárító", "", ""),
    "airlift": ("Légifuvar/Kiemelés", "Luchtbrug", ""),
    "forecast": ("", "Prognose", ""),
    "government-grant": ("", "Overheidssubsidie", ""),
    "one-quiet-night": ("Csendes éjszaka", "Een rustige nacht", ""),
    "resilient-population": (
        "Ellenálló lakosság/Öngyógyító lakosság",
        "Veerkrachtige bevolking",
        "",
    ),
    "borrowed-time": ("Kölcsönkért idő", "", ""),
    "mobile-hospital": ("Mobil-kórház", "", ""),
    "rapid-vaccine-deployment": ("Gyors oltóanyag-bevetés", "", ""),
    "remote-treatment": ("Távoli kezelés", "", ""),
    "special-orders": ("Rendkívüli megbízások", "", ""),
    "epidemic": ("Járvány", "Epidemie", "Epidemia"),
    "virulent": ("Heveny fertőzés", "", ""),
    "complex-molecular-structure": ("Összetett molekulastruktúra", "", ""),
    "government-interference": ("Kormányzati beavatkozás", "", ""),
    "mutation": ("Mutáció", "", ""),
    "mutation-spreads": ("A mutáció terjed!", "", ""),
    "mutation-threatens": ("A mutáció fenyeget!", "", ""),
    "bioterrorist": ("Bio-terrorista", "", ""),
    "blue": ("kék", "blauw", "niebieski"),
    "yellow": ("sárga", "geel", "żółty"),
    "black": ("fekete", "zwart", "czarny"),
    "red": ("piros/vörös", "rood", "czerwony"),
    "purple": ("lila", "paars", "fioletowy"),
    "drive": ("Autóval/Komppal/Autózás/Hajózás", "Rijden/Veerboot", "Przewóz/Prom"),
    "direct": (
        "Menetrend szerinti járat/Közvetlen repülőjárat",
        "Directe vlucht",
        "Lot Bezpośredni",
    ),
    "charter": ("Különjárat/Charter járat", "Chartervlucht", "Lot Czarterowy"),
    "shuttle": ("Ingajárat", "", "Lot Linią Regularną"),
    "build": ("Kutatóállomás építése", "Bouwen", "Wybudowanie Stacji Badawczej"),
    "treat": ("Betegség kezelése/Kezelés", "Behandelen", "Leczenie Chorych/Leczenie"),
    "cure": ("Ellenszérum kifejlesztése", "Medicijn ontdekken", "Odkrycie Szczepionki"),
    "pass": ("Passzolás", "", "Pas"),
    "capture": ("Elfogás", "", ""),
}


def foreign_names(word: str) -> dict[str, tuple[str, ...]]:
    """Every name that a word of the notation has besides its English one, by language."""
    if word in CITIES:
        return {language: (name,) for language, name in CITIES[word].names.items()}
    row = _RULEBOOK_NAMES.get(word, ("", "", ""))
    return {
        language: tuple(names.split("/"))
        for language, names in zip(("hu", "nl", "pl"), row, strict=True)
        if names
    }


def local_name(word: str, language: str = "en") -> str:
    """The name of a card, role or colour: in English, where the language has none.

    >>> local_name("beijing", "hu")
    'Peking'
    """
    if names := foreign_names(word).get(language):
        return names[0]
    return str(word) if word in tuple(Color) else card_name(word)
