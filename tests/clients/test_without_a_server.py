import re
import shutil
import subprocess

from ops.check_engine import FIXTURES
from ops.processes import ROOT


def test_the_manuals_test_passes_with_only_the_fixtures(tmp_path):
    (example,) = re.findall(r"^```js\n(.*?)^```", (ROOT / "docs/testing.md").read_text("utf-8"), re.M | re.S)
    (tmp_path / "example.test.mjs").write_text(example)
    shutil.copy(FIXTURES, tmp_path)
    printed = subprocess.check_output(["node", "--test", "--test-reporter=tap"], cwd=tmp_path, text=True)
    assert "ok 1 - a full board submits by itself" in printed
