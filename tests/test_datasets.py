import subprocess
import sys
from pathlib import Path

DATASETS = Path(__file__).parents[1] / "datasets"


def test_the_generator_reproduces_the_grocery_files(tmp_path):
    subprocess.run([sys.executable, DATASETS / "make_groceries.py", tmp_path], check=True)
    for name in ("grocery_lines.csv", "grocery_products.csv"):
        assert (tmp_path / name).read_text() == (DATASETS / name).read_text()
