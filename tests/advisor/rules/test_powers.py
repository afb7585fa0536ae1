import runpy
from enum import StrEnum

import pytest

from advisor.rules import pieces, powers
from advisor.rules.pieces import Role
from advisor.rules.powers import Power, roles_with


def test_every_power_belongs_to_a_role():
    assert [power for power in Power if not roles_with(power)] == []


def test_a_role_without_a_row_is_named_at_import(monkeypatch):
    more = {role.name: role.value for role in Role} | {"ENGINEER": "engineer"}
    monkeypatch.setattr(pieces, "Role", StrEnum("Role", more))
    with pytest.raises(LookupError, match="no row for ENGINEER"):
        runpy.run_path(powers.__file__)
