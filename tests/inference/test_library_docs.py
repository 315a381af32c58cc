import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "library.md"
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["poisson", "personal", "phases", "symptoms"])
def test_the_example_for_each_model_runs_and_its_claims_hold(name):
    (example,) = [code for code in EXAMPLES if re.search(rf"^from .*\b{name}\b", code, re.M)]
    exec(example, {})
