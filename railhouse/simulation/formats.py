"""Tables as the bytes of a file."""

import io

import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq


def plain_csv(rows: pa.Table) -> bytes:
    content = io.BytesIO()
    arrow_csv.write_csv(rows, content, arrow_csv.WriteOptions(quoting_style="none", quoting_header="none"))
    return content.getvalue()


def parquet(rows: pa.Table) -> bytes:
    content = io.BytesIO()
    pq.write_table(rows, content)
    return content.getvalue()
