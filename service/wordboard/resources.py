"""Where the files that ship beside the code are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; an editable install reads them from the checkout.
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent

DICTIONARIES = _ROOT / "dictionaries"
OPENAPI = _ROOT / "openapi.yaml"
FIXTURES = PACKAGE / "fixtures.json"
WEB = PACKAGE / "web"
