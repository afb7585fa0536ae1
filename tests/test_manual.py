"""The manual's commands, examples and links work, and it leaves out no line or key."""

import doctest
import re
import shlex
import shutil
from importlib.util import find_spec

import pytest

from advisor.notation import canonical, grammar, names, parse, parser, words
from advisor.notation.grammar import FORMS
from advisor.record import from_lines, game
from tests.tables import FIXTURES, ROOT, SETUP
from tests.tui.cli.running import console, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
NOTATION = (ROOT / "docs" / "notation.md").read_text(encoding="utf-8")

# Added to a command that would take minutes. The last value of an option counts.
BRIEFLY = {
    "advise": "--seconds 0.1",
    "arena": "--games 1 --iterations 0 --threads 1",
    "bench": "--seconds 0.01",
    "train": "--games 20 --threads 1",
}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL)


def commands():
    """Those on a line of their own, and those in a sentence that have no placeholder."""
    lines = re.findall(r"^pandemic-advisor\b(.*)$", TEXT.replace("\\\n", " "), re.MULTILINE)
    inline = re.findall(r"`pandemic-advisor ([^`]*)`", TEXT)
    real = [text for text in inline if not re.search(r"\b[A-Z]+\b|\.\.\.", text)]
    return sorted({shlex.join(shlex.split(text, comments=True)) for text in [*lines, *real]})


@pytest.mark.parametrize("command", commands())
def test_a_command_runs(command, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    arguments = shlex.split(command) or ["play"]
    opened = []
    if arguments[0] == "play":
        monkeypatch.setattr("tui.app.run", opened.append)
    ran = run(*arguments, *BRIEFLY.get(arguments[0], "").split(), given=SETUP)
    assert ran.status == 0, ran.err
    assert ran.out or opened or len(list(tmp_path.iterdir())) > 1


def test_the_scripts_that_it_names_exist():
    assert all(find_spec(module) for module in re.findall(r"python -m ([\w.]+)", TEXT))
    assert all((ROOT / script).exists() for script in re.findall(r"python (\S+\.py)", TEXT))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_transcripts_replay():
    games = [from_lines(block.splitlines()) for block in blocks("pandemic")]
    assert games
    assert all(each.state and not each.notices for each in games)


def test_loose_typing_means_what_it_is_said_to():
    state = from_lines(blocks("pandemic")[0].splitlines()).state
    section = NOTATION.partition("## Typing")[2].partition("## Commands")[0]
    examples = re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", section, re.MULTILINE)
    assert examples
    assert [(typed, canonical(parse(typed, state))) for typed, _ in examples] == examples


def test_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(ROOT / "docs" / "notation.md"), False, encoding="utf-8")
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
    assert {key for key in found if f'"{key}":' not in NOTATION} == set()


@pytest.mark.parametrize("module", [grammar, names, parser, words, game], ids=lambda m: m.__name__)
def test_docstring_examples(module):
    results = doctest.testmod(module)
    assert (results.failed, results.attempted > 0) == (0, True)
