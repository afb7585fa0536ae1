from tui.entry.questions import Choice, menu


def test_a_menu_opens_on_its_first_choice_though_another_stands_for_none():
    choices = [Choice(1, "Back"), Choice(None, "Free a seat")]
    assert next(menu("What now?", choices)).default is choices[0]
    assert next(menu("What now?", choices, None)).default is choices[1]
