"""Rights, transactions and passwords."""

import secrets

import psycopg
import pytest
from helpers import NINE_BASKETS
from storing import LONG, command, dashboard, store

import sqlminer
from sqlminer import DataError


@pytest.fixture(autouse=True)
def lines(postgres):
    postgres.load_baskets("lines", NINE_BASKETS)


@pytest.fixture
def role(postgres, postgres_server):
    """The name and URL of a role with no rights."""
    name = f"role_{secrets.token_hex(4)}"
    postgres.sql(f"CREATE ROLE {name} LOGIN PASSWORD '{postgres_server.PASSWORD}'")
    return name, postgres_server.url(postgres.db.info.dbname, name)


@pytest.mark.parametrize("change", [{}, {"measures": ["jaccard", "phi"]}, {"measures": ()}])
def test_grants_survive_replace_whatever_happens_to_the_columns(postgres, role, change):
    name, url = role
    store(postgres.db, min_count=4, measures="phi")
    postgres.sql(f"GRANT SELECT ON aff_rules, aff_run TO {name}")
    store(postgres.db, replace=True, **{"measures": "phi", **change})
    shown = command("show", "aff", "--db", url)
    assert (shown.exit_code, "24 rules" in shown.stderr) == (0, True)
    assert "permission denied" in command("show", "aff", "--db", url, "--show", "itemsets").stderr


def test_grants_on_the_parts_pass_to_the_new_run(postgres, role):
    name, url = role
    store(postgres.db, min_count=4)
    postgres.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    store(postgres.db, replace=True)
    with sqlminer.load("aff", db=url) as result:
        assert result.verify()


def test_a_dependent_view_is_never_dropped(postgres):
    store(postgres.db, measures="phi")
    postgres.sql("CREATE VIEW board AS SELECT phi FROM aff_rules")
    before = dashboard(postgres.sql), postgres.objects()
    with pytest.raises(DataError, match="would lose or change a column: view board depends on view aff_rules"):
        store(postgres.db, replace=True)
    with pytest.raises(DataError, match="view board depends"):
        sqlminer.drop("aff", db=postgres.db)
    assert (dashboard(postgres.sql), postgres.objects()) == before


def test_select_and_one_writable_schema_are_enough(postgres, role):
    name, url = role
    postgres.sql(f"REVOKE TEMP ON DATABASE {postgres.db.info.dbname} FROM PUBLIC; GRANT SELECT ON lines TO {name}")
    postgres.sql(f"CREATE SCHEMA own AUTHORIZATION {name}")
    with pytest.raises(DataError, match="may not create tables"):
        store(url, work_schema="own")
    store(url, into="own.aff", work_schema="own")
    assert command("verify", "own.aff", "--db", url, "--work-schema", "own").exit_code == 0
    assert command("drop", "own.aff", "--orphans", "--db", url).exit_code == 0
    assert postgres.objects() == {"lines"}


def test_an_open_transaction_is_neither_lost_nor_committed(postgres):
    with psycopg.connect(postgres.url) as connection:
        connection.execute("CREATE TABLE pending AS SELECT 7 AS mine")
        with pytest.raises(sqlminer.SqlminerError):
            store(connection, where="1 / (basket - basket) > 0")
        assert "aff is not yet committed" in store(connection).summary.notes[-1]
        assert postgres.objects() == {"lines"}
        connection.commit()
        assert postgres.sql("SELECT * FROM pending") == [(7,)]
        with sqlminer.load("aff", db=connection) as result:
            assert "committed" not in str(result.summary)
        assert "committed" not in str(store(connection, replace=True, min_count=7).summary)
        assert postgres.sql("SELECT min_count FROM aff_segments") == [(7,)]


def test_the_password_appears_nowhere(postgres, postgres_server, tmp_path):
    flags = ["--db", postgres.url]
    mine = ["mine", "lines", "--basket", "basket", "--item", "item", "--min-count", 2, "--into", "aff", *flags]
    runs = [
        command(*mine, "--save-sql", tmp_path / "run.sql"),
        command(*mine),
        command("list", *flags),
        command("show", "aff", *flags),
        command("show", "absent", *flags),
        command("verify", "aff", *flags),
        command("explain", "aff", "--antecedent", "I1", "--consequent", "I2", *flags),
        command("list", "--db", postgres_server.url("absent")),
    ]
    assert [done.exit_code for done in runs] == [0, 1, 0, 0, 1, 0, 0, 1]
    tables = [postgres.sql(f"SELECT * FROM {name}") for name in postgres.objects()]
    with sqlminer.mine("lines", db=postgres.url, **LONG, into="again") as result:
        texts = [*(done.output for done in runs), (tmp_path / "run.sql").read_text(), repr(tables), repr(result)]
    assert not [text for text in texts if postgres_server.PASSWORD in text]


def test_a_reader_of_the_result_sees_no_literal_of_its_source(postgres, role):
    name, url = role
    store(postgres.db, source="SELECT * FROM lines WHERE item <> 'hunter2'")
    postgres.sql(f"GRANT SELECT ON aff_rules, aff_run TO {name}")
    assert "hunter2" not in repr(postgres.sql("SELECT * FROM aff_run")) + command("list", "--db", url).output
    with sqlminer.load("aff", db=url) as result:
        assert (len(result.rules), "hunter2" in result.script) == (24, False)
        with pytest.raises(sqlminer.UsageError, match="Ask for SELECT on"):
            result.verify()
    with sqlminer.load("aff", db=postgres.db) as result:
        assert "hunter2" in result.script and result.verify()
