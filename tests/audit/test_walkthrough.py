import runpy
from pathlib import Path


def test_the_page_shows_the_sql_and_the_tables_of_a_real_run():
    generator = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_how_it_works.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"](), "run python docs/make_how_it_works.py"
