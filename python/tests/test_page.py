"""The Python in the manual runs."""

import importlib.metadata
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


def test_the_wheel_has_the_licence():
    [licence] = [file for file in importlib.metadata.files("fairboard") if file.name == "LICENSE"]
    assert licence.read_text() == (Path(__file__).parents[2] / "LICENSE").read_text()
