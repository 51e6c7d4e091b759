"""Every `sh` block of the README and the docs is run, page by page, in a folder of its own.

A block that opens with a file name after its language is saved under that name. A block that needs more than the
binary, such as Cargo, a cluster or the reader's own files, is marked `bash` instead. Each line of a `console` block
must be among those that the block before it printed, unless it is `…`.
"""

import os
import re
import subprocess

import pytest
from conftest import BINARY, ROOT

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if "```sh" in page.read_text("utf-8")], ids=lambda p: p.name)
def test_the_commands_on_a_page_work(page, tmp_path):
    for folder in ("scenarios", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    environment = os.environ | {"PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"}
    printed = []
    for language, name, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (tmp_path / name).write_text(text, "utf-8")
        elif language == "sh":
            shell = ["bash", "-e", "-o", "pipefail", "-c", text]
            ran = subprocess.run(
                shell, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, check=False
            )
            assert ran.returncode == 0, f"{text}\n{ran.stderr}"
            printed = (ran.stdout + ran.stderr).splitlines()
        elif language == "console":
            assert [line for line in text.splitlines() if line not in (*printed, "…")] == []


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("reports/**/*.md")], ids=lambda p: str(p.relative_to(ROOT)))
def test_the_links_on_a_page_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_no_report_advises_a_change_that_it_calls_none():
    advised = []
    for report in (path.read_text("utf-8") for path in ROOT.glob("reports/*/report.md")):
        unchanged = "".join(re.findall(r"No change in shares of wins.*", report))
        advised += [(name, unchanged) for name in re.findall(r"(\*\*[^*]+\*\*)”: it is fairer than", report)]
    assert advised and not [name for name, unchanged in advised if name in unchanged]
