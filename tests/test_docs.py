"""The examples in the docs run, their links lead somewhere, and the option reference is current."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sqlminer.columns import BASIC_MEASURES, MORE_MEASURES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITHOUT_EXAMPLES = {"options.md", "performance.md", "architecture.md"}


def examples(page):
    """Each Python or shell block, with the output that a block marked `text output` right after it shows."""
    block = r"^```(python|sh)\n(.*?)^```\n(?:\n```text output\n(.*?)^```$)?"
    return re.findall(block, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def words(text):
    return re.sub(r"─+", "", text).split()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in WITHOUT_EXAMPLES], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    assert examples(page)
    shutil.copytree(ROOT / "datasets", tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    namespace = {}
    for language, code, shown in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), namespace)
            printed = capsys.readouterr().out
        else:
            done = subprocess.run(["bash", "-e", "-c", code], capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"
            printed = done.stdout
        assert not shown or words(shown) == words(printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_option_reference_is_current():
    generator = runpy.run_path(str(ROOT / "docs" / "make_options.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"](), "run python docs/make_options.py"


def test_every_measure_is_described():
    page = (ROOT / "docs" / "measures.md").read_text(encoding="utf-8")
    assert [name for name in (*BASIC_MEASURES, *MORE_MEASURES) if f"`{name}`" not in page] == []
