import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.datasets.spans import read_spans

SPANS = ((1.5, 4.0), (6.0, 9.0))
OBJECTS = '[{"start": 1.5, "end": 4, "text": "x"}, {"start": 6, "end": 9}]'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[1.5, 4],\n [6, 9]]", {None: SPANS}),
        (OBJECTS, {None: SPANS}),
        ('{"start": 1.5, "end": 4}\n{"start": 6, "end": 9}', {None: SPANS}),
        ("start,end,text\r\n1.5,4,chop\r\n\r\n6,9,fry", {None: SPANS}),
        ("1.5\t4\n6 9", {None: SPANS}),
        ("step,start_time,end_time\n1,1.5,4\n2,6,9", {None: SPANS}),
        ("Pasta, from start to end\nNo.,Start (s),End (s)\n1,1.5,4\n2,6,9", {None: SPANS}),
        ("start_frame,end_frame,startTime,endTime\n45,120,1.5,4\n180,270,6,9", {None: SPANS}),
        ("00:00:01.500,00:00:04\n0:06,00:09.0", {None: SPANS}),
        ("Start;End\n00:00:01,500;00:00:04,000\n0:06;9", {None: SPANS}),
        ("0,1:02:03.5\n75:00,2:00:00", {None: ((0, 3723.5), (4500, 7200))}),
        ('[["0:01.5", "0:04"], {"start": "0:00:06", "end": 9}]', {None: SPANS}),
        ("[Pasta] 2025-03-01\n25,30\n\nstart,end\n1.5,4\n6,9", {None: SPANS}),
        ("in,out\n1.5,4\n6,9", {None: SPANS}),
        ("start;end\n1,5;4,000\n6;9,0", {None: SPANS}),
        ("start,end,label\n1.5,4,chop; then fry\n6,9,serve", {None: SPANS}),
        ('step;End;Start\n"a; b";4;1.5\nc;9;6e0', {None: SPANS}),
        (f'{{"id": 7, "high": {OBJECTS}}}\n{{"id": "b", "high": []}}\n', {"7": SPANS, "b": ()}),
        (f'{{"source": "a.mp4", "concepts": {OBJECTS}}}', {"a.mp4": SPANS}),
    ],
)
def test_each_form_gives_the_times(tmp_path, text, expected):
    (tmp_path / "spans").write_text(text, encoding="utf-8")
    assert read_spans(tmp_path / "spans") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,4\n0:06,0:69", "line 2"),
        ("1,0:06,0:09", "line 1 is unclear"),
        ("start,end\n00:00:01:12,00:00:04:00", "line 2 counts frames"),
        ("00:00:01,500,00:00:04,000", "line 1 may have decimal commas"),
        ("start,end\n1,5,4,0", "line 2 may have decimal commas"),
        ("1,5,4,0", "line 1 may have decimal commas"),
        ("1,500;4,000", "decimals or thousands"),
        ("step,a,b\n1,1.5,4", "name the columns"),
        ("start,duration\n1.5,2.5", "name the columns"),
        ("start_ms,end_ms\n1500,4000", "name the columns"),
        ("9,4", "line 1"),
        ("start,end\n", "none"),
        ("[[NaN, 4]]", "nan to 4"),
        ('[{"start": 1}]', "no 'end'"),
        ("[[1, 4]", "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, text, cause):
    (tmp_path / "spans").write_text(text, encoding="utf-8")
    with pytest.raises(ConceptreeError, match=cause):
        read_spans(tmp_path / "spans")
