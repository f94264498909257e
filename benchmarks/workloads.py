"""The tables that are timed, and the thresholds for each.

The public data sets and the generator of the large tables are not part of the project. They are looked for in
../shared, or in SQLMINER_SHARED. Generated tables are kept in SQLMINER_TABLES, or in the temporary folder.
"""

import gzip
import os
import runpy
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow

SHARED = Path(os.environ.get("SQLMINER_SHARED", Path(__file__).resolve().parents[2] / "shared"))
TABLES = Path(os.environ.get("SQLMINER_TABLES", Path(tempfile.gettempdir()) / "sqlminer_tables"))
GENERATOR = SHARED / "tools" / "make_tables.py"
BASKETS = 3_000_000


@dataclass(frozen=True)
class Workload:
    table: str
    min_count: int
    #: None for itemsets alone.
    min_confidence: float | None
    max_length: int | None = None

    def __str__(self) -> str:
        return f"{self.table} {self.min_count}"


GROUPS = {
    "large": [
        Workload("shop", 3000, 0.5),
        Workload("shop", 300, 0.5),
        Workload("shop_text", 3000, 0.5),
        Workload("census", 150_000, 0.9),
        Workload("census", 75_000, 0.9),
    ],
    "classic": [
        Workload("groceries", 10, 0.5),
        Workload("retail", 89, 0.5),
        Workload("retail", 9, 0.5),
        Workload("t10i4d100k", 100, 0.5),
        Workload("online_retail", 130, 0.5),
        Workload("mushroom", 813, None),
        Workload("chess", 1918, None),
        Workload("connect", 60_802, None),
    ],
    "pairs": [Workload("shop", 3000, 0.1, 2), Workload("shop_text", 3000, 0.1, 2)],
    # Shapes that no plan was tuned on.
    "variants": [Workload("shop_shuffled", 1000, 0.5), Workload("shop_long", 3000, 0.5)],
}

_DERIVED = {
    "shop_shuffled": "SELECT * FROM shop ORDER BY hash(basket, item)",
    "shop_long": "SELECT basket // 4 AS basket, item FROM shop WHERE basket < 1000000",
}


def generated(name: str, baskets: int = BASKETS, seed: int = 1) -> Path:
    """The Parquet file of shop, shop_text or census."""
    folder = TABLES / f"{baskets}_{seed}"
    if not (folder / "census.parquet").exists():
        subprocess.run([sys.executable, GENERATOR, folder, f"--baskets={baskets}", f"--seed={seed}"], check=True)
    return folder / f"{name}.parquet"


def shop(baskets: int = BASKETS, seed: int = 1) -> Path:
    return generated("shop", baskets, seed)


def tenfold_shop() -> Path:
    """300 million rows, without the other two tables, for which there would be no memory."""
    path = TABLES / "tenfold_shop.parquet"
    if not path.exists():
        import numpy

        TABLES.mkdir(parents=True, exist_ok=True)
        rows = runpy.run_path(str(GENERATOR))["shop"](numpy.random.default_rng(1), 10 * BASKETS)
        db = duckdb.connect(config={"memory_limit": "6GB", "temp_directory": str(TABLES / "spill")})
        select = "SELECT b::BIGINT AS basket, (i * 48271 % 9999991)::INT AS item FROM rows ORDER BY basket"
        db.from_arrow(rows).query("rows", select).write_parquet(str(path))
    return path


def classic(name: str) -> pyarrow.Table:
    """A public data set as (basket, item) rows, read without sqlminer."""
    data = SHARED / "data"
    if name == "online_retail":
        rows = f"read_csv('{data}/online_retail.csv.gz', all_varchar = true)"
        return duckdb.sql(
            f"SELECT DISTINCT InvoiceNo AS basket, StockCode AS item FROM {rows} ORDER BY 1"
        ).to_arrow_table()
    if name == "groceries":
        baskets = [line.split(",") for line in (data / "groceries.csv").read_text().splitlines()]
    else:
        baskets = [
            list(map(int, line.split()))
            for line in gzip.decompress((data / f"{name}.dat.gz").read_bytes()).splitlines()
        ]
    numbers = [number for number, basket in enumerate(baskets) for _ in basket]
    return pyarrow.table({"basket": numbers, "item": [item for basket in baskets for item in basket]})


def parquet(name: str, seed: int = 1) -> Path:
    """Any workload's table, as a file."""
    if name in ("shop", "shop_text", "census"):
        return generated(name, seed=seed)
    path = TABLES / (f"{name}_{seed}.parquet" if name in _DERIVED else f"{name}.parquet")
    if not path.exists():
        TABLES.mkdir(parents=True, exist_ok=True)
        if name in _DERIVED:
            duckdb.read_parquet(str(shop(seed=seed))).query("shop", _DERIVED[name]).write_parquet(str(path))
        else:
            duckdb.from_arrow(classic(name)).write_parquet(str(path))
    return path


def connect(path: Path) -> duckdb.DuckDBPyConnection:
    """DuckDB in memory, with the file loaded as the table `lines`."""
    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    connection.read_parquet(str(path)).create("lines")
    return connection
