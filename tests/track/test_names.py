import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hairpin.track.file.names import bbc_text, dfs_names, short_names


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Autódromo José Carlos Pace", "Autodromo Jose Carlos Pace"),
        ("Großglockner \u2013 Vålerbanen Ø", "Grossglockner - Valerbanen O"),
        ('A":RUN\n"B', "A':RUN 'B"),
        ("鈴鹿", "Track"),
    ],
)
def test_names_become_plain_text(name, expected):
    assert bbc_text(name) == expected


@given(st.text())
def test_any_text_is_safe_between_quotes(text):
    assert re.fullmatch(r"[ !#-Za-z]{1,20}", bbc_text(text, 20))


def test_file_names_give_way_to_earlier_and_reserved_ones():
    names = ["Silverstone", "silverstone GP", "Menu", "鈴鹿"]
    assert dfs_names(names, ["menu"]) == ["SILVERS", "SILVER2", "MENU2", "TRACK"]


@given(st.lists(st.text("aA2é.* ", max_size=9), max_size=31))
def test_file_names_are_legal_and_unique(names):
    chosen = dfs_names(names)
    assert len(set(chosen)) == len(names)
    assert all(re.fullmatch("[A-Z0-9]{1,7}", name) for name in chosen)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Switchback Moor", "Kestrel Ridge"], ["Switchback", "Kestrel Ridge"]),
        (["Hockenheimring", "Le Castelletissimo"], ["Hockenheimri.", "Le Castellet."]),
        (["Brands Hatch GP", "Brands Hatch Indy"], ["Brands GP", "Brands Indy"]),
        (["Spa-Francorchamps", "Spa-Francorchamps"], ["Spa-Francorc.", "Spa-Francorc."]),
    ],
)
def test_long_names_are_cut_between_words_or_marked(names, short):
    assert short_names(names, 13) == short


@given(st.lists(st.text("ab -", min_size=1, max_size=30), max_size=4))
def test_short_names_fit(names):
    assert all(len(name) <= 13 for name in short_names(names, 13))
