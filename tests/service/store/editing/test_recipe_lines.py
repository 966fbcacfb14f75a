"""After any edit, each line of a recipe is a step or is reported, and is exported."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.cooking.recipe import exact_text
from conceptree.exports.method import method
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from conceptree_app.store.editing.answer import Answer
from conceptree_app.store.editing.corrections import keep_corrections
from conceptree_app.store.editing.recipe_lines import with_every_line
from tests.trees import step, video

LINES = ["Salt the pork.", "Simmer it for 30 minutes.", "Shred the meat."]
HEARD = ["season it", "cook for 30 minutes", "pull it apart"]


def aligned(lines, edges=(0, 20, 40, 60)):
    steps = [step(f"{n}", edges[n : n + 2], text, [text]) for n, text in enumerate(HEARD)]
    for each, line in zip(steps, lines, strict=False):
        evidence = {"kind": "recipe", "start": each.start, "end": each.end, "text": line}
        fields = {"caption": line, "caption_source": "commentary", "evidence": [evidence]}
        steps[int(each.id)] = each.model_validate(each.model_dump() | fields)
    return video(steps, commentary=lines)


def span(each, start, end):
    each.update(start=start, end=end, children=[])


@pytest.fixture
def id(add, clip):
    return add(aligned([]), media=clip)


@pytest.fixture
def align(client, id, run_jobs):
    def align(lines, *edges):
        body = {"commentary": exact_text(lines) or None}
        client.post(f"/analyses/{id}/refine", json=body).raise_for_status()
        run_jobs(analyze=lambda job: Outcome(aligned(lines, *edges), (None, None)))

    return align


@pytest.fixture
def state(client, id):
    """The captions, the lines that are reported, and the exported method."""

    def state():
        result = client.get(f"/analyses/{id}").json()["result"]
        missing = client.get(f"/analyses/{id}/concepts").json()["unmatched_commentary"]
        assert missing == result["unmatched_commentary"]
        steps = client.get(f"/analyses/{id}/export?format=recipe").json()["recipeInstructions"]
        return [x["caption"] for x in result["concepts"]], missing, [x["text"] for x in steps]

    return state


def test_a_line_that_falls_on_a_renamed_step_is_kept_with_it(client, id, edit, align, state):
    edit(id, lambda tree: tree[1].update(caption="braise"))
    align(LINES)
    braise = f"braise: cook for 30 minutes. {LINES[1]}"
    assert state() == ([LINES[0], "braise", LINES[2]], [LINES[1]], [LINES[0], braise, LINES[2]])
    assert LINES[1] in client.get(f"/analyses/{id}/export?format=card").text.split("<main>")[1]


def test_a_line_whose_time_was_cleared_is_kept_in_its_place(id, edit, align, state):
    edit(id, lambda tree: tree.pop(1))
    align(LINES)
    assert state() == ([LINES[0], LINES[2]], [LINES[1]], LINES)


def test_moved_steps_take_the_recipes_lines_as_they_change(id, edit, align, state):
    edit(id, lambda tree: (span(tree[0], 0, 25), span(tree[1], 25, 40)))
    align(LINES)
    assert state() == (LINES, [], LINES)
    longer = [line.replace("30", "45") for line in LINES]
    align(longer)
    assert state() == (longer, [], longer)
    align([])
    assert state()[:2] == (HEARD, [])


def test_lines_that_fall_on_one_moved_step_keep_their_order(id, edit, align, state):
    edit(id, lambda tree: (span(tree[1], 20, 59), tree.pop(2)))
    align(LINES, (0, 20, 30, 59))
    assert state() == ([LINES[0], LINES[2]], [LINES[1]], LINES)


def test_merged_split_and_deleted_steps_leave_the_recipe_whole(client, id, edit, align, state):
    align(LINES)
    edit(id, lambda tree: (span(tree[0], 0, 40), tree.pop(1)))
    assert state() == ([LINES[0], LINES[2]], [LINES[1]], LINES)
    client.delete(f"/analyses/{id}/concepts", headers={"If-Match": "*"})
    edit(
        id,
        lambda tree: (
            span(tree[2], 40, 50),
            tree.append({**tree[2], "id": "x", "start": 50, "end": 60}),
        ),
    )
    assert state() == ([*LINES, LINES[2]], [], LINES)
    edit(id, lambda tree: tree.pop(0))
    assert state()[1:] == ([LINES[0]], LINES)


def test_a_persons_wording_of_a_line_holds_until_that_line_changes(id, edit, align, state):
    mine = [LINES[0], "Simmer for 45 minutes.", LINES[2]]
    align(LINES)
    edit(id, lambda tree: tree[1].update(caption=mine[1]))
    assert state() == (mine, [], mine)
    for _ in range(2):
        align(LINES, (0, 20, 46, 60))
        assert state()[1:] == ([], mine)
    align([LINES[0], "Simmer it for 90 minutes.", LINES[2]])
    assert state()[1] == ["Simmer it for 90 minutes."]


edges = st.lists(st.integers(0, 60), min_size=4, max_size=4, unique=True).map(sorted)


@given(edges, st.lists(edges, min_size=1, max_size=3), st.data())
def test_after_any_edits_each_line_is_printed_once_as_it_now_reads(mine, later, data):
    answer, tree = Answer(options={}, result=aligned([])), aligned([], mine).concepts
    for each in data.draw(st.lists(st.sampled_from(tree))):
        each.caption, each.caption_source = f"mine {each.id}", "user"
    for round, cuts in enumerate(later):
        if len(tree) > 1 and data.draw(st.booleans()):
            tree.pop(data.draw(st.integers(0, len(tree) - 1)))
        lines = [line.replace("30", f"4{round}") for line in LINES]
        old, answer = answer, Answer(options={}, result=aligned(lines, cuts))
        tree = [*(keep_corrections(tree, old, answer) or answer.result.concepts)]
        shown = with_every_line(answer.result.model_copy(update={"concepts": tree}), answer)
        assert {*lines} <= {*shown.unmatched_commentary, *(each.caption for each in tree)}
        printed = [text for each in method(shown) for text in (each.text, *each.lines)]
        assert sorted(text for text in printed if text.endswith(".")) == sorted(lines)
