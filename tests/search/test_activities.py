import pytest

from conceptree.cooking.activities import shared_activity, type_of
from conceptree.video.comparison import compare
from tests.trees import step, video


@pytest.mark.parametrize(
    ("caption", "other"),
    [
        ("cut the bread into pieces", "Slice the bread."),
        ("dice 2 large onions", "finely chop an onion"),
        ("add salt and pepper to the pan", "sprinkle with pepper, salt"),
        ("pour in 1.5 cups of olive oil", "add the olive oil"),
        ("Patch the tube", "patch a tube"),
    ],
)
def test_one_activity_has_one_type(caption, other):
    assert type_of(caption, "high") == type_of(other, "high") != type_of(other, "low") != ""


@pytest.mark.parametrize(
    ("caption", "other"),
    [
        ("cut the bread into pieces", "cut the chicken into pieces"),
        ("cut the onion", "fry the onion"),
        ("fry the eggs", "boil the eggs"),
        ("add soy sauce", "add tomato sauce"),
        ("add garlic", "add garlic powder"),
        ("turn on the heat", "turn off the heat"),
        ("add salt", "add no salt"),
    ],
)
def test_another_act_or_thing_is_another_type(caption, other):
    assert "" != type_of(caption, "high") != type_of(other, "high") != ""
    assert shared_activity(caption, other) == 0


@pytest.mark.parametrize("caption", ["mix", "food in the pan", "cut it into pieces", "切る", "🍕"])
def test_only_a_person_gives_a_type_to_a_caption_without_an_act_and_a_thing(caption):
    assert type_of(caption, "high") == type_of("Part 3", "high", stated=True) == ""
    assert type_of(caption, "high", stated=True) not in ("", type_of("other", "high", stated=True))


def compared(*recordings):
    trees = [
        video([step(f"{n}", [5 * n, 5 * n + 4], name) for n, name in enumerate(names)])
        for names in recordings
    ]
    names, rows = compare(trees)

    def where(flag):
        return [
            [n for n, x in zip(names, row.steps, strict=True) if getattr(x, flag)] for row in rows
        ]

    return names, where("skipped"), where("out_of_order"), rows


def test_a_comparison_finds_skips_and_moved_steps():
    names, skipped, moved, rows = compared("eabcd", "abcde", "abde", "abcdex", "abcbde", "pq")
    assert [name for name in names if name in "abcde"] == list("abcde")
    assert skipped == [[], [], ["c"], [], [], []]
    assert moved == [["e"], [], [], [], [], []]
    twice = rows[4].steps[names.index("b")]
    assert (twice.order, twice.start, twice.duration, twice.times) == (2, 5, 8, 2)


def test_of_two_recordings_the_first_has_the_usual_order():
    assert compared("abcd", "dab")[:3] == (list("abcd"), [[], ["c"]], [[], ["d"]])


def test_steps_are_matched_by_what_is_done_unless_a_recording_tells_them_apart():
    first = ["dice the onion", "add salt to the eggs", "add salt to the sauce", "Part 4"]
    names, skipped, _, _ = compared(first, ["chop onions", "Add salt to the sauce", "Part 3"])
    assert (names, skipped) == (first[:3], [[], ["add salt to the eggs"]])
