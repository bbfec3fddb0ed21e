import pytest

from wordboard.wire.fields import Boolean, Text


@pytest.mark.parametrize("field", [Boolean, Text])
@pytest.mark.parametrize("option", ["validate", "load_default", "allow_none", "data_key"])
def test_an_option_that_would_be_skipped_is_refused(field, option):
    with pytest.raises(TypeError, match=option):
        field(**{option: None})
