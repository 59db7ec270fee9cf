import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from learnscope.runs.exports import write_csv
from learnscope.runs.spreadsheet import as_text, write_rows


@given(st.lists(st.text("=+-@1.e% \t\0a", max_size=4) | st.integers(), min_size=2, max_size=4))
def test_a_row_is_guarded_exactly_as_its_cells_would_be(row):
    write_rows(ours := io.StringIO(), [row])
    csv.writer(theirs := io.StringIO(), lineterminator="\n").writerow(map(as_text, row))
    assert ours.getvalue() == theirs.getvalue()


def test_a_long_file_is_whole_behind_its_byte_order_mark(tmp_path):
    rows = [[n, "x" * 100] for n in range(25_000)] + [["été", ""]]
    write_csv(tmp_path / "long.csv", rows)
    expected = "".join(f"{a},{b}\n" for a, b in rows).encode("utf-8-sig")
    assert (tmp_path / "long.csv").read_bytes() == expected
