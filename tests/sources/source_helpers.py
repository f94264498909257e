"""Reading a source without mining it, so that a test sees every basket."""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

from sqlminer.backends import connect
from sqlminer.options import Options
from sqlminer.sources import read_lines
from sqlminer.summary import Account


@dataclass
class Read:
    #: By segment, which is () without segment_by: the sorted baskets, each as often as it counts.
    segments: dict
    summary: Account
    labels: dict
    ancestors: set
    script: str

    @property
    def baskets(self):
        return self.segments.get((), [])

    @property
    def notes(self):
        return " ".join(self.summary.notes)


def read(source, **keywords):
    options = Options(**keywords)
    runner = connect(options, source)
    with closing(runner), runner.working(), read_lines(source, options, runner) as lines:
        items, weights = defaultdict(set), {}
        for row in runner.fetch(f"SELECT * FROM {lines.table}"):
            key = tuple(tuple(getattr(row, name) for name in names) for names in (lines.segment_columns, lines.keys))
            items[key] |= {row.item} - {None}
            weights[key] = row.weight if lines.weighted else 1
        segments = defaultdict(list)
        for key, basket in items.items():
            segments[key[0]] += [sorted(basket)] * weights[key]
        labels = dict(runner.fetch(f"SELECT item, label FROM {lines.labels}")) if lines.labels else {}
        ancestors = set(runner.fetch(f"SELECT item, ancestor FROM {lines.ancestors}")) if lines.ancestors else set()
        script = runner.transcript().write([lines.table], "", "SELECT 1", all_temporary=False)
        return Read({key: sorted(each) for key, each in segments.items()}, lines.account, labels, ancestors, script)


def write(folder, content, name="data.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path
