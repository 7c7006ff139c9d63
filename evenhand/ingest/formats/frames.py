"""Reads tables whose cells have types: DataFrames and Parquet."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.source import DataFile
from evenhand.ingest.table import BATCH_ROWS, ROW, Batch, Table
from evenhand.spec import Layout

if TYPE_CHECKING:
    import pandas as pd


def read_frame(frame: Any, layout: Layout) -> Table:
    if isinstance(frame, pl.DataFrame):
        header = tuple(frame.columns)
        batches = typed_batches(frame.lazy(), frame.height)
    else:
        import pandas as pd

        if not isinstance(frame, pd.DataFrame):
            raise InputError(
                f"Cannot read a {type(frame).__name__}. Give a file's path, or a pandas or polars "
                "DataFrame."
            )
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        header = tuple(
            " ".join(map(str, name)) if isinstance(name, tuple) else str(name)
            for name in frame.columns
        )
        batches = typed_batches(_from_pandas(frame).lazy(), len(frame))
    return Table(
        name="the DataFrame", format="DataFrame", header=header, batches=batches, layout=layout
    )


def read_parquet(file: DataFile, layout: Layout) -> Table:
    try:
        frame = pl.scan_parquet(file.path.resolve(), glob=False, hive_partitioning=False)
        header = tuple(frame.collect_schema())
        height = frame.select(pl.len()).collect().item()
    except (pl.exceptions.PolarsError, OSError):
        raise InputError(f"{file.name} is damaged or cut short. Get a fresh copy.") from None
    batches = typed_batches(frame, height)
    return Table(name=file.name, format="Parquet", header=header, batches=batches, layout=layout)


def typed_batches(frame: pl.LazyFrame, height: int, first_row: int = 2) -> Iterator[Batch]:
    """Rows are numbered as if saved below a header row."""
    dtypes = frame.collect_schema().dtypes()
    cells = [as_text(pl.nth(at), dtype).alias(str(at)) for at, dtype in enumerate(dtypes)]
    for start in range(0, height, BATCH_ROWS):
        rows = frame.slice(start, BATCH_ROWS).select(cells).with_row_index(ROW, first_row + start)
        yield Batch(rows, min(1, (start + BATCH_ROWS) / height))


def as_text(cell: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_float():
        return cell.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if isinstance(dtype, pl.List) and not dtype.inner.is_nested():
        return cell.cast(pl.List(pl.String)).list.join("; ")
    if dtype.is_nested() or dtype in (pl.Object, pl.Binary, pl.Duration):
        return cell.map_batches(
            lambda cells: pl.Series(list(map(value_text, cells.to_list())), dtype=pl.String),
            return_dtype=pl.String,
            is_elementwise=True,
        )
    return cell.cast(pl.String)


def value_text(value: object) -> str:
    """One Python value as a cell. Several answers to one question share the cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    if hasattr(value, "tolist") and getattr(value, "ndim", None):
        # pandas gives a Parquet file's lists as NumPy arrays.
        value = value.tolist()
    if isinstance(value, list | tuple | set):
        return "; ".join(map(value_text, value))
    if isinstance(value, dict) and not value:
        return ""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _from_pandas(frame: "pd.DataFrame") -> pl.DataFrame:
    return pl.DataFrame({str(at): _column(frame.iloc[:, at]) for at in range(frame.shape[1])})


def _column(column: "pd.Series[Any]") -> pl.Series:
    import pandas as pd

    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = pl.from_pandas(column.cat.codes).replace(-1, None)
        return _column(column.cat.categories.to_series()).gather(codes)
    is_plain = getattr(column.dtype, "isnative", not isinstance(column.dtype, pd.SparseDtype))
    if column.dtype.kind in "biufM" and is_plain and column.dtype != "longdouble":
        return pl.from_pandas(column)
    if pd.api.types.infer_dtype(column) == "string":
        return pl.from_pandas(column.astype("string"))
    values = column.astype(object).where(column.notna(), None)
    return pl.Series(list(map(value_text, values)), dtype=pl.String)
