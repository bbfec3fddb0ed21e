import pytest

from tests.ops.stack import stack


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """The stack as many clients meet it. They all come from one address here, so its limits are lifted."""
    with stack(tmp_path_factory.mktemp("crowd"), lift_limits=True) as running:
        yield running
