"""The manual's commands, examples and links work, and it leaves out no line or key."""

import doctest
import re
import shlex
import shutil
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest

from advisor.notation import canonical, parse
from advisor.notation.grammar import FORMS
from advisor.record import from_lines
from search import api
from tests.tables import FIXTURES, ROOT, SETUP
from tests.tui.cli.running import console, run
from tui.entry.calling import FrontEnd, Games
from tui.entry.commands import known

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def page_text(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


NOTATION = page_text("notation")

# Added to a command that would take minutes. The last value of an option counts.
BRIEFLY = {
    "advise": "--seconds 0.1",
    "arena": "--games 1 --iterations 0 --threads 1",
    "bench": "--seconds 0.01",
    "train": "--games 20 --threads 1",
}


def blocks(language, text=TEXT):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands():
    """Those on a line of their own, and those in a sentence that have no placeholder."""
    lines = re.findall(r"^ *pandemic-advisor\b(.*)$", TEXT.replace("\\\n", " "), re.MULTILINE)
    inline = re.findall(r"`pandemic-advisor ([^`]*)`", TEXT)
    real = [text for text in inline if not re.search(r"\b[A-Z]+\b|\.\.\.", text)]
    return sorted({shlex.join(shlex.split(text, comments=True)) for text in [*lines, *real]})


@pytest.mark.parametrize("command", commands())
def test_a_command_runs(command, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    arguments = shlex.split(command) or ["play"]
    opened = []
    if arguments[0] in ("play", "drill"):
        monkeypatch.setattr("tui.cli.commands.drill.has_terminal", lambda: True)
        monkeypatch.setattr("tui.app.run", opened.append)
    ran = run(*arguments, *BRIEFLY.get(arguments[0], "").split(), given=SETUP)
    assert ran.status == 0, ran.err
    assert ran.out or opened or len(list(tmp_path.iterdir())) > 1


def test_the_scripts_that_it_names_exist():
    assert all(find_spec(module) for module in re.findall(r"python -m ([\w.]+)", TEXT))
    assert all((ROOT / script).exists() for script in re.findall(r"python (\S+\.py)", TEXT))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_source_files_that_it_names_exist():
    paths = re.findall(r"`((?:advisor|search|tui|tests|harness|fixtures)/[\w./-]+)`", TEXT)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_first_game_has_the_risks_that_it_quotes():
    text = page_text("first-game")
    lines = blocks("pandemic", text)[0].splitlines()
    first = api.risk(from_lines(lines[: lines.index("first medic") + 1])).turn
    assert f"{first.epidemic:.0%} chance of an Epidemic" in text
    assert f"{first.outbreak:.0%} chance of an outbreak" in text
    assert f"risen to {api.risk(from_lines(lines)).turn.outbreak:.0%}" in text


def test_the_public_names_exist():
    rows = re.findall(r"^\| `([\w.]+)` \| (`.*) \|$", page_text("python"), re.MULTILINE)
    public = {owner: re.findall(r"`(\w+)`", listed) for owner, listed in rows}
    assert sorted(public["search.api"]) == sorted(api.__all__)
    for owner, listed in public.items():
        assert all(hasattr(resolve_name(owner), name) for name in listed), owner


def test_every_command_of_the_app_and_the_console_is_described():
    for front_end, page in ((FrontEnd.APP, "playing"), (FrontEnd.CONSOLE, "commands")):
        words, text = known(front_end, Games.FULL), page_text(page)
        assert words
        assert [word for word in words if not re.search(f"`{word}[` ]", text)] == []


def test_transcripts_replay():
    games = [from_lines(block.splitlines()) for block in blocks("pandemic")]
    assert games
    assert all(each.state and not each.notices for each in games)


def test_loose_typing_means_what_it_is_said_to():
    state = from_lines(blocks("pandemic", NOTATION)[0].splitlines()).state
    section = NOTATION.partition("## Typing")[2]
    examples = re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", section, re.MULTILINE)
    assert examples
    assert [(typed, canonical(parse(typed, state))) for typed, _ in examples] == examples


def test_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_line_of_the_notation_is_described():
    assert [head for head in FORMS if not re.search(rf"[`\n]{head}[ :`]", NOTATION)] == []


def test_every_json_key_is_described():
    def keys(document):
        for key, value in document.items() if isinstance(document, dict) else ():
            yield key
            if key in ("plans", "team_plan", "counting", "piles"):
                yield from keys(value[0] if isinstance(value, list) else value)

    answers = console(*SETUP, "show", "risk", "advise iterations=0", "idea pass iterations=0")
    found = {key for answer in answers for key in keys(answer)}
    described = page_text("json") + page_text("commands")
    assert {key for key in found if f'"{key}":' not in described} == set()


WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("advisor", "search", "tui")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_docstring_examples(module):
    results = doctest.testmod(import_module(module))
    assert (results.failed, results.attempted > 0) == (0, True)
