import json
from dataclasses import replace

import pytest

from strokewise.study import provenance
from strokewise.study.provenance import Overlap, describe, merge, overlap
from strokewise.study.tables import format_table
from tests.unit.thesis.figures import page_of, study


def test_a_record_names_no_writer_and_no_folder():
    record = describe(study(2), ["/home/someone/study.jsonl"])
    assert (record["files"], record["pages"]) == (["study.jsonl"], 10)
    assert record["text"] + record["shape"] == record["strokes"]
    assert "writer 0" not in json.dumps(record)


def test_ink_is_known_again_without_its_labels_and_names():
    pages = study(1)
    bare = Overlap(pages=1, writers=0, sampled=False)
    copy = replace(pages[1], meta={}, strokes=[replace(stroke, label=None) for stroke in pages[1].strokes])
    assert overlap(describe(pages, []), [copy, page_of([(1, 2)]), page_of()]) == bare


def test_merged_records_know_the_ink_of_both():
    first, second = study(1), study(2, seed=1)
    record = merge(describe(first, ["a"]), describe(second, ["b"]))
    assert (record["files"], record["pages"]) == (["a", "b"], 15)
    assert overlap(record, first + second) == Overlap(15, 3, sampled=False)


def test_a_large_record_keeps_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr(provenance, "MOST_HASHES", 4)
    pages = study(2)
    assert overlap(describe(pages, []), pages) == Overlap(4, 2, sampled=True)


@pytest.mark.parametrize("record", [None, 7, [], {}, {"ink_hashes": 3, "writer_hashes": [None]}])
def test_a_missing_or_damaged_record_overlaps_nothing(record):
    assert not overlap(record, study(1))


def test_a_table_aligns_figures_right_and_keeps_each_row_on_one_line():
    assert format_table(["set", "error"], [["a|b\n\x1b", "1.5%"], ["c", "-"]]).splitlines() == [
        r"| set    | error |",
        r"| ------ | ----: |",
        r"| a\|b   |  1.5% |",
        r"| c      |     - |",
    ]
