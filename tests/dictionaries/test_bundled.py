import hashlib
from collections import Counter

from tests.games.plain import weights
from wordboard.dictionaries.bundled import bundled
from wordboard.games.excelsior.words import spellable
from wordboard.resources import DICTIONARIES


def test_enable1_is_the_right_edition():
    checksum = hashlib.sha256((DICTIONARIES / "enable1.txt").read_bytes()).hexdigest()
    assert checksum == "f32e6fbdc4cf9c8ec1d992193d7ac33e773fc850ba47ebe2c791ab9d61913d49"
    assert len(bundled("enable1").words) == 172_820


def test_excelsior_is_derived_from_enable1():
    assert bundled("excelsior").words == set(spellable(bundled("enable1").words)) - {"OORIE"}
    assert len(bundled("excelsior").words) == 454


def test_letter_weights():
    tickets = Counter(weights(bundled("enable1").words))
    assert (tickets["A"], tickets["E"], tickets["Q"], tickets.total()) == (324, 399, 48, 5376)
