"""The Python in the manual runs."""

import re
from pathlib import Path


def test_the_examples_on_the_page_work():
    blocks = re.findall(
        r"^```python\n(.*?)^```$",
        (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8"),
        re.MULTILINE | re.DOTALL,
    )
    names = {}
    exec("\n".join(blocks), names)  # noqa: S102
    assert set(names["result"].table["agent"]) == {"hasty", "novice"}
