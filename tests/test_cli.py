import json
import os
import pty
import resource
import select
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from sqlminer.cli import commands

NINE = str(Path(__file__).parents[1] / "datasets" / "nine_baskets.csv")
PROGRAM = [sys.executable, "-m", "sqlminer"]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def test_data_goes_to_stdout_and_the_rest_to_stderr():
    done = run("mine", NINE, "--min-count", 2, "--show", "itemsets", "--filter", "length = 3", "--format", "jsonl")
    assert [json.loads(line)["items"] for line in done.stdout.splitlines()] == [["I1", "I2", "I3"], ["I1", "I2", "I5"]]
    assert "9 baskets, 5 items" in done.stderr
    assert "candidates" in done.stderr


def test_only_the_table_is_cut_and_it_says_so():
    table, csv = run("mine", NINE, "--min-count", 1), run("mine", NINE, "--min-count", 1, "--format", "csv")
    total = len(csv.stdout.splitlines()) - 1
    assert len(table.stdout.splitlines()) == 22
    assert f"of {total} rules" in table.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([NINE, "--min-count", 99], 0, "no rules"),
        ([NINE, "--min-count", 99, "--fail-if-empty"], 1, "Nothing was found"),
        (["absent.csv"], 1, "absent.csv"),
        (["lines", "--db", "absent.duckdb"], 1, "no database file"),
        (["SELECT 1 AS order_id, 2 AS sku", "--basket", "order", "--item", "sku"], 1, "order_id"),
        ([NINE, "--filter", "lfit > 1"], 1, "lfit"),
        ([NINE, "--min-support", 2], 2, "use --min-count"),
        ([NINE, "--min-support", "5%"], 2, "write 0.05"),
        ([NINE, "--filter", "jaccard > 0"], 1, "--measures adds others"),
        ([NINE, "--filter", "lift > 1", "--filter", "count > 2"], 2, "Join the conditions with AND"),
        ([NINE, "--min-count", "many"], 2, "whole number"),
        ([NINE, "--show", "item_patterns"], 2, "--closed-per-item"),
        ([NINE, "--min-count", 1, "--max-itemsets", 5], 3, "--max-itemsets 5"),
    ],
)
def test_exit_status_and_message(arguments, status, message):
    done = run("mine", *arguments)
    assert done.exit_code == status
    assert message in done.stderr


def test_each_output_is_written(tmp_path):
    run("mine", NINE, "--output", tmp_path / "rules.csv", "--output", tmp_path / "rules.jsonl")
    assert [len(path.read_text().splitlines()) for path in sorted(tmp_path.iterdir())] == [25, 24]


def test_a_database_file_is_only_read(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE lines AS SELECT range // 2 AS basket, range % 2 AS item FROM range(6)")
    before = path.read_bytes()
    assert "2 rules" in run("mine", "lines", "--db", path, "--basket", "basket", "--item", "item").stderr
    assert path.read_bytes() == before


def test_messages_name_flags_and_leave_the_users_own_text_alone():
    done = run("mine", NINE, "--where", "`min_count` > `limit=3`")
    assert done.stderr.startswith("Error: --where is not") and "`min_count` > `limit=3`" in done.stderr
    assert "--segment-by by_count=count" in run("mine", "SELECT [1], 2 AS count", "--segment-by", "count").stderr


def test_every_command_has_examples_in_its_help():
    assert [name for name in commands.commands if f"  sqlminer {name}" not in run(name, "--help").stdout] == []
    assert all(f"\n{group}:\n" in run("mine", "--help").stdout for group in ("Reading", "Shaping", "Mining", "Output"))


def test_shell_completion():
    words = {"_SQLMINER_COMPLETE": "bash_complete", "COMP_WORDS": "sqlminer mine x --itemset-kind c", "COMP_CWORD": "4"}
    assert subprocess.run(PROGRAM, env=os.environ | words, capture_output=True, text=True).stdout == "plain,closed\n"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("sys.argv[1:] = ['--help']; main()", ["duckdb", "jinja2", "rich", "sqlglot"]),
        (f"sys.argv[1:] = ['mine', {NINE!r}]; main()", ["pandas", "sqlglot"]),
        (f"import sqlminer; assert list(sqlminer.mine({NINE!r}).rules)", ["pandas"]),
    ],
)
def test_works_without_libraries_that_the_job_does_not_need(code, unwanted):
    program = f"import sys; sys.modules.update(dict.fromkeys({unwanted})); from sqlminer.__main__ import main; {code}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def read_until(terminal, text):
    shown, deadline = b"", time.monotonic() + 60  # only so that a fault cannot hang the tests
    while text not in shown:
        assert time.monotonic() < deadline, shown[-500:]
        if select.select([terminal], [], [], 1)[0]:
            shown += os.read(terminal, 4096)


def test_a_terminal_shows_progress_and_ctrl_c_cleans_up(tmp_path):
    endless = "SELECT range AS basket, 1 AS item FROM range(1000000000000) WHERE hash(range) = 7"
    ours, theirs = pty.openpty()
    environment = os.environ | {"TMPDIR": str(tmp_path), "TERM": "xterm", "TTY_INTERACTIVE": "1"}
    command = [*PROGRAM, "mine", endless, "--basket", "basket", "--item", "item"]
    # Tests that run in the background inherit an ignored SIGINT, which a program on a terminal does not.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=theirs, env=environment, preexec_fn=listening) as process:
        try:
            os.close(theirs)
            read_until(ours, b"0:00:01")
            process.send_signal(signal.SIGINT)
            read_until(ours, b"Stopped.")
            assert process.wait(60) == 130
        finally:
            process.kill()
    assert list(tmp_path.glob("sqlminer_*")) == []


def test_a_limit_gives_that_many_rows():
    assert len(run("mine", NINE, "--limit", 5).stdout.splitlines()) == 2 + 5


@pytest.mark.parametrize("arguments", [["mine", NINE], ["mine", NINE, "--format", "csv"], ["profile", NINE], ["-h"]])
def test_a_full_stdout_gives_a_message(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert done.stderr.splitlines()[-1].startswith("Error: No space left")


def test_no_room_for_temporary_files_gives_a_message(tmp_path):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
    settings = {"env": os.environ | {"TMPDIR": str(tmp_path)}, "preexec_fn": limit, "capture_output": True}
    assert subprocess.run([*PROGRAM, "mine", NINE], **settings).returncode == 0
    done = subprocess.run([*PROGRAM, "mine", "-"], input=b"a,b\nb\n" * 9999, **settings)
    assert done.returncode == 1 and done.stderr.startswith(b"Error: ") and b"TMPDIR" in done.stderr


@pytest.mark.parametrize("module", ["signal", "click", "sqlminer.errors", "_duckdb", "rich"])
def test_ctrl_c_while_the_libraries_load(module):
    program = (
        "import sys, _signal\n_signal.signal(2, _signal.default_int_handler)\nsent = []\n"
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0] == {module!r} and not sent "
        "and (sent.append(1) or _signal.raise_signal(2)))\n"
        f"sys.argv[1:] = ['mine', {NINE!r}]\nfrom sqlminer.__main__ import main\nmain()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1], "Traceback" in done.stderr) == (130, "Stopped.", False)


@pytest.mark.parametrize(
    "arguments", [[b"caf\xe9.csv"], ["*.csv"], [NINE, "--exclude", b"\xe9"], [NINE, "--db", b"\xe9"]]
)
def test_a_name_that_is_not_utf_8_gives_a_message(tmp_path, arguments):
    (tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text("a,b\nb\nc,a,b\n")
    done = subprocess.run([*PROGRAM, "mine", *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "is not UTF-8 text" in done.stderr
