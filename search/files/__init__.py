"""Users' files as text, as rows of cells and as nested values, however they were saved.

Every line and column of a file is accounted for. It is data, or it is recognised and noted, or the file is refused.
"""

from search.files.errors import FileError, at
from search.files.finding import find_file, find_files, version
from search.files.nested import (
    is_nested,
    line_of,
    read_nested,
    read_yaml,
    yaml_fields,
    yaml_flag,
    yaml_name,
    yaml_number,
)
from search.files.numbers import is_amount, is_count, is_number, read_amounts, read_numbers
from search.files.tables import Row, Table, read_table
from search.files.text import MAX_BYTES, File, Reading, read_text

__all__ = [
    "MAX_BYTES",
    "File",
    "FileError",
    "Reading",
    "Row",
    "Table",
    "at",
    "find_file",
    "find_files",
    "is_amount",
    "is_count",
    "is_nested",
    "is_number",
    "line_of",
    "read_amounts",
    "read_nested",
    "read_numbers",
    "read_table",
    "read_text",
    "read_yaml",
    "version",
    "yaml_fields",
    "yaml_flag",
    "yaml_name",
    "yaml_number",
]
