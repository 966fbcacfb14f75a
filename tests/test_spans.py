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
        ("1,4\n0:06,0:09", "line 2"),
        ("1,5;4,0", "line 1"),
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
