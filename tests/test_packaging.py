"""The project installs from a wheel and from git, and mines outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def shipped(folder):
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installs_and_mines_elsewhere(route, tmp_path):
    project, site, pip = tmp_path / "project", tmp_path / "site", [sys.executable, "-m", "pip", "--quiet"]
    for name in ("sqlminer", "sql_templates"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, project)
    if route == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
        (package,) = tmp_path.glob("*.whl")
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
            run("git", *arguments, cwd=project)
        package = f"git+{project.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", site, package)

    templates = {Path("sql_templates", path) for path in shipped(ROOT / "sql_templates")}
    assert shipped(site / "sqlminer") == shipped(ROOT / "sqlminer") | templates
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert run(sys.executable, "-c", "import sqlminer.sql_templates as t; print(t.__file__)", **elsewhere).startswith(
        str(site)
    )
    nine = ROOT / "datasets" / "nine_baskets.csv"
    assert len(run(site / "bin" / "sqlminer", "mine", nine, "--format", "jsonl", **elsewhere).splitlines()) == 24
