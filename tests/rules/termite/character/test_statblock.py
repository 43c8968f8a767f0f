"""Reading a stat block."""

import pytest

from tests.support.termite import (
    Conflict,
    ann,
    cur,
)


def test_a_spanish_stat_block_and_a_bad_one():
    fight = Conflict(start=False).do(
        "add", sheet="Nombre: Eva\nDefensa: 12\nHabilidades: Guerra / Parada 2\nArmas: Espada de bronce"
    )
    assert fight["Eva"]["defense"] == 14
    fight.refuses("Line 2.*Spear", "add", sheet="Name: Eve\nWeapons: Speer")


@pytest.mark.parametrize(("skills", "options"), [("cudgel 4", {}), ("Law / Water Code 4", {"conflict": "social"})])
def test_a_skill_counts_however_it_is_written(skills, options):
    assert Conflict(ann(skills=skills), cur(), **options).needs() == 14


def test_movement_can_be_written_as_a_skill():
    assert Conflict(ann(skills="Movement 4"), cur())["Ann"]["range"] == 14
