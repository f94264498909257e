"""A sheet of a workbook as CSV, so that titles, headers and layouts are found as in any other file."""

import csv

from sqlminer.errors import DataError, did_you_mean, flag, require
from sqlminer.sources.cells import spell
from sqlminer.sources.formats.text_files import File, with_start
from sqlminer.sources.source import Reading, fold


def sheet_as_text(file: File, reading: Reading) -> File:
    calamine = require("python_calamine", "excel")
    try:
        with file.path.open("rb") as stream, calamine.load_workbook(stream) as workbook:
            names = _candidates(workbook.sheet_names, reading)
            sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=True) for name in names}
    except calamine.CalamineError as error:
        raise DataError(f"{file.name} cannot be read as a workbook ({error}). Save it as xlsx, or unzip it.") from error
    filled = [name for name, sheet in sheets.items() if sheet.height]
    if not filled:
        raise DataError(f"{file.name} has no data in {' or '.join(sheets)}.")
    if len(filled) > 1:
        raise DataError(
            f"{file.name} has data in the sheets {', '.join(filled)}. Choose one, as in {flag('sheet', filled[0])}."
        )
    rows = sheets[filled[0]].to_python(skip_empty_area=False)
    # A cell that is merged downwards, such as an order's number, belongs to each of its rows.
    for (top, left), (bottom, _) in sheets[filled[0]].merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left < len(rows[0]) else ():
            row[left] = rows[top][left]
    # Empty columns on the left would look like columns without a name.
    margin = sheets[filled[0]].start[1]
    copy = reading.scratch_file()
    with copy.open("w", encoding="utf-8", newline="") as target:
        csv.writer(target, lineterminator="\n").writerows(map(spell, row[margin:]) for row in rows)
    return with_start(File(file.name, copy, temporary=True, separator=","))


def _candidates(names: list[str], reading: Reading) -> list[str]:
    wanted = reading.options.sheet
    chosen = [name for name in names if wanted is None or fold(name) == fold(wanted)]
    if wanted and not chosen:
        raise DataError(f'There is no sheet "{wanted}", only {", ".join(names)}.{did_you_mean(wanted, names)}')
    return chosen
