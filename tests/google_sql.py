"""BigQuery's language without the service: Google's own analyzer and reference evaluator, from the package zetasql."""

import ctypes
import re

from zetasql.core.wasm_client import WasmClient
from zetasql.wasi import get_wasm_path
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.public import options_pb2
from zetasql.wasi._pb2.zetasql.resolved_ast import resolved_node_kind_pb2 as node_kinds

#: The language's options that BigQuery documents. It can neither order nor compare arrays, and has no LATERAL.
FEATURES = """
    ALLOW_DASHES_IN_TABLE_NAME ANALYTIC_FUNCTIONS ANNOTATION_FRAMEWORK COLLATION_SUPPORT COLLATION_IN_WITH_RECURSIVE
    DISABLE_ARRAY_MIN_AND_MAX GROUP_BY_ARRAY GROUP_BY_STRUCT HAVING_IN_AGGREGATE JSON_TYPE NULLS_FIRST_LAST_IN_ORDER_BY
    NUMERIC_TYPE ORDER_BY_IN_AGGREGATE UNPIVOT WITH_ON_SUBQUERY WITH_RECURSIVE ADDITIONAL_STRING_FUNCTIONS CIVIL_TIME
"""
STATEMENTS = ("QUERY", "CREATE_TABLE_AS_SELECT", "CREATE_VIEW", "DROP", "ASSERT")


class Evaluator(WasmClient):
    """It takes half a minute to start. Its parent class copies memory a byte at a time."""

    def __init__(self):
        super().__init__(get_wasm_path())
        self.language = type(service.AnalyzeRequest().options.language_options)(
            product_mode=options_pb2.PRODUCT_EXTERNAL,
            name_resolution_mode=options_pb2.NAME_RESOLUTION_DEFAULT,
            enabled_language_features=[
                options_pb2.LanguageFeature.Value(f"FEATURE_{name}") for name in FEATURES.split()
            ],
            supported_statement_kinds=[getattr(node_kinds, f"RESOLVED_{name}_STMT") for name in STATEMENTS],
        )

    def write_bytes(self, start, data):
        ctypes.memmove(ctypes.byref(self.memory.data_ptr().contents, start), data, len(data))

    def read_bytes(self, start, size):
        return ctypes.string_at(ctypes.byref(self.memory.data_ptr().contents, start), size)


class Dataset:
    """The dataset shop, and one session's temporary tables. A view is kept as the rows that it had when it was made."""

    def __init__(self, evaluator):
        self.evaluator, self.tables, self.views, self.temporary = evaluator, {}, {}, set()
        self._openings = set()

    def load(self, name, select):
        self.tables[name] = self._evaluate(select)

    def run(self, script):
        """The rows of the last statement."""
        return [self._run(re.sub(r"\A(\s*--.*\n)+", "", each)) for each in script.rstrip(";\n").split(";\n\n")][-1]

    def rows(self, select):
        return [tuple(map(_python, row.cell)) for row in self._evaluate(select)[1].table_data.row]

    def _run(self, statement):
        # The evaluator takes contents only for tables at the top of its catalog.
        statement = re.sub(r"`shop`\.`?([\w.]+)`?", r"`shop.\1`", statement)
        if "INFORMATION_SCHEMA" in statement:
            self._describe()
        if (opening := tuple(statement.split()[:5:2])) not in self._openings:
            self._openings.add(opening)
            self._call("Analyze", service.AnalyzeRequest(sql_statement=statement), statement)
        if made := re.match(
            r"CREATE (OR REPLACE )?(TEMPORARY )?(TABLE|VIEW) `?(\S+?)`? AS\s(.*)", statement, re.DOTALL
        ):
            replaces, is_temporary, kind, name, select = made.groups()
            assert replaces or name not in self.tables, f"Already Exists: {name}"
            self.load(name, select)
            if is_temporary:
                self.temporary.add(name)
            if kind == "VIEW":
                assert not self.temporary & {*re.findall(r"\w+", select)}, "a view cannot read a temporary table"
                self.views[name] = select
        elif dropped := re.match(r"DROP (TABLE|VIEW) IF EXISTS `?([^`]+)", statement):
            assert (dropped[1] == "VIEW") == (dropped[2] in self.views), "the wrong kind is dropped"
            self.tables.pop(dropped[2], None)
        elif check := re.match(r"ASSERT (.*\)) AS ('.*')$", statement, re.DOTALL):
            assert self.rows(f"SELECT {check[1]}") == [(True,)], check[2]
        else:
            return self.rows(statement)
        return None

    def _describe(self):
        names = [name for name in self.tables if name.startswith("shop.") and "INFORMATION" not in name]
        for listing, listed in (("TABLES", names), ("VIEWS", self.views)):
            rows = [(name.removeprefix("shop."), self.views.get(name, "")) for name in listed]
            self.load(f"shop.INFORMATION_SCHEMA.{listing}", select_of([("", ""), *rows], "table_name view_definition"))

    def _evaluate(self, select):
        answer = self._call("EvaluateQuery", service.EvaluateQueryRequest(sql=select), select)
        response = service.EvaluateQueryResponse.FromString(answer)
        response.content.table_data.SetInParent()
        return list(response.prepared.columns), response.content

    def _call(self, method, request, sql):
        catalog = request.simple_catalog
        catalog.name = "project"
        for options in (request.options, catalog.builtin_function_options):
            options.language_options.CopyFrom(self.evaluator.language)
        for name, (columns, content) in self.tables.items():
            if name in sql:
                catalog.table.add(name=name).column.extend(columns)
                if method == "EvaluateQuery":
                    request.table_content[name].CopyFrom(content)
        return self.evaluator._call_grpc_method(f"ZetaSqlLocalService_{method}", request.SerializeToString())


def select_of(rows, names):
    def spell(value):
        return "NULL" if value is None else repr(value)

    fields = [f"column_{place}" for place, _ in enumerate(names.split())]
    first = ", ".join(f"{spell(value)} AS {field}" for value, field in zip(rows[0], fields, strict=True))
    others = "".join(f", ({', '.join(map(spell, row))})" for row in rows[1:])
    columns = ", ".join(f"{field} AS `{name}`" for field, name in zip(fields, names.split(), strict=True))
    return f"SELECT {columns} FROM UNNEST([STRUCT({first}){others}])"


def _python(value):
    kind = value.WhichOneof("value")
    return kind and (list(map(_python, value.array_value.element)) if kind == "array_value" else getattr(value, kind))
