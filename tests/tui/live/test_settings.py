import re
from dataclasses import replace

import pytest

from tui.live.settings import Settings, SettingsFile, load_settings, save_settings, settings_path

OURS = Settings(hide_hands=True, theme="light", last_names="Søren\nMałgorzata")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_settings_that_an_editor_saved_are_read(encoding):
    save_settings(OURS)
    settings_path().write_text(settings_path().read_text("utf-8"), encoding, newline="\r\n")
    assert load_settings(pytest.fail) == OURS


def test_settings_cut_anywhere_are_reported_and_copied_and_keep_the_hands_hidden():
    save_settings(OURS)
    whole = settings_path().read_bytes()
    for size in range(len(whole)):
        settings_path().write_bytes(whole[:size])
        notices = []
        assert load_settings(notices.append) == Settings(hide_hands=True)
        (copy,) = settings_path().parent.glob("settings.json.damaged-*")
        assert copy.name in notices[0] and copy.read_bytes() == whole[:size]
        copy.unlink()


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("[1]", Settings(hide_hands=True)),
        ('{"help": 3, "theme": "neon", "seconds": true}', Settings(hide_hands=True)),
        ('{"hide_hands": "yes", "seconds": 5}', Settings(hide_hands=True, seconds=5)),
        ('{"hide_hand": true, "seconds": 5}', Settings(hide_hands=True, seconds=5)),
        ('{"hide_hands": false, "seconds": 3, "coach": true}', Settings(coach=True)),
    ],
)
def test_what_makes_no_sense_is_reported_and_the_rest_is_kept(text, settings):
    settings_path().write_text(text)
    notices = []
    assert load_settings(notices.append) == settings
    assert "damaged" in notices[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"coach": true,\n}', "settings.json:[23]: .* not JSON"),
        (b'{"coach": true, "theme": "Light."}', "at 'theme'"),
        ('{\n"last_names": "Søren"}'.encode("cp1252"), "settings.json:2: .*save it as UTF-8"),
    ],
)
def test_the_notice_names_the_cause(data, cause):
    settings_path().write_bytes(data)
    assert re.search(cause, SettingsFile().take_notice())


def test_remembered_names_are_tidied_like_typed_ones():
    settings_path().write_text('{"last_names": "Zoe\\u0308\\r\\nBo "}')
    assert load_settings(pytest.fail).last_names == "Zoë\nBo"


def test_two_programs_keep_each_others_settings():
    app, server = SettingsFile(), SettingsFile()
    assert app.adopt(replace(app.settings, hide_hands=True)) is None
    assert server.adopt(replace(server.settings, seconds=5)) is None
    app.adopt(replace(app.settings, theme="light"))
    assert load_settings() == Settings(hide_hands=True, seconds=5, theme="light")
