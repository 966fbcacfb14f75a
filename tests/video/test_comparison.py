import pytest

from conceptree.core.hierarchy import Evidence
from conceptree.video.comparison import compare
from tests.trees import step, video


def recording(names, **fields):
    fields = {"caption_source": "user", "confidence": 1, **fields}
    steps = [step(f"{n}", [5 * n, 5 * n + 4], name, **fields) for n, name in enumerate(names)]
    return video(steps, 5 * len(steps))


def compared(*recordings):
    names, rows, _ = compare(list(map(recording, recordings)))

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
    names, skipped, _, _ = compared(first, ["chop onions", "Add salt to the sauce"])
    assert (names, skipped) == (first[:3], [[], ["add salt to the eggs"]])


SAID = [Evidence(kind="speech", start=0, end=1, text="now do this")]


@pytest.mark.parametrize(
    ("whole", "lacking"),
    [
        (recording("abc"), recording("ac", caption_source="generated", confidence=0.6)),
        (recording("abc"), recording("ac", caption_source="generated", evidence=SAID)),
        (recording("abc"), recording(["a", "Part 2", "c"])),
        (recording("abc"), recording(["a", "b by another name", "c"])),
        (recording("abc", caption_source="generated", confidence=0.6), recording("ac")),
    ],
)
def test_a_step_that_may_have_been_done_is_not_found_and_not_skipped(whole, lacking):
    names, rows, _ = compare([whole, lacking])
    cell = rows[1].steps[names.index("b")]
    assert (cell.skipped, cell.not_found) == (False, True)


@pytest.mark.slow
def test_a_table_that_would_be_huge_keeps_the_commonest_steps():
    own = [[f"only in {r}, {n}" for n in range(179)] for r in range(100)]
    names, rows, left_out = compare([recording([*each, "in all"]) for each in own])
    assert (len(names), left_out) == (500, 17_401)
    assert {row.steps[names.index("in all")].order for row in rows} == {180}
    assert {len(row.timeline) for row in rows} == {180}


def told(*steps):
    """A recording whose steps are each a title and its actions, all of them from speech."""
    made = [
        step(f"{n}", [10 * n + at for at in range(len(actions) + 1)], title, actions)
        for n, (title, *actions) in enumerate(steps)
    ]
    for action in (action for each in made for action in each.children):
        action.evidence = [Evidence(kind="speech", start=0, end=1, text=action.caption)]
    return video(made, 10 * len(made))


def test_two_cooks_line_up_by_what_they_do_and_differ_by_the_rest():
    ann = told(
        ("Make the batter", "add the flour and sugar", "add the milk", "whisk in an egg"),
        ("Let it rest", "let it sit for ten minutes"),
        ("Grease the griddle", "heat the griddle", "melt some butter"),
        ("Cook and flip", "pour in the batter", "flip the pancakes"),
    )
    bob = told(
        ("Mix the dry ingredients", "add flour and sugar", "add the vanilla"),
        ("Add the wet ones", "pour in the milk", "add one egg"),
        ("Heat the pan", "heat a pan", "melt the butter"),
        ("Fry the pancakes", "add the batter", "flip the pancakes"),
    )
    names, rows, _ = compare([ann, bob])
    assert [[x.step for x in row.timeline] for row in rows] == [[0, 1, 2, 3], [0, 0, 2, 3]]
    assert (names[0], rows[1].steps[0].times) == ("Make the batter", 1)
    only_here = [[x.caption for x in row.only_here] for row in rows]
    assert only_here == [["Let it rest"], ["add the vanilla"]]


def test_another_task_does_not_line_up():
    soup = told(("Start the soup", "chop the leeks"), ("Finish", "blend the soup"))
    tyre = told(("Take the wheel off", "loosen the nuts"), ("Mend it", "patch the tube"))
    names, rows, _ = compare([soup, tyre])
    assert (len(names), [row.only_here for row in rows]) == (4, [[], []])
