import hashlib
from collections import Counter

import pytest

from ops.make_common import DEBIANS_SCOWL, common_words
from tests.games.plain import weights
from wordboard.core.files import DICTIONARIES
from wordboard.dictionaries.bundled import bundled
from wordboard.games.excelsior.words import spellable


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


def test_common_holds_everyday_words_of_enable1():
    common = bundled("common")
    assert common.words < bundled("enable1").words
    assert (len(common.words), len(common.words & bundled("excelsior").words)) == (38_936, 142)
    assert ("color" in common, "sell" in common, "selle" in common) == (True, True, False)


@pytest.mark.slow
def test_the_script_rebuilds_common():
    """It needs Debian's package scowl."""
    assert common_words(DEBIANS_SCOWL) == (DICTIONARIES / "common.txt").read_text().split()
