"""What the library's cards show, and which exports they offer."""

from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from conceptree.core.hierarchy import Notice
from conceptree.exports import FORMATS
from conceptree_app.store.migrate import alembic_config
from conceptree_app.store.tables import AnalysisRow
from tests.service.samples import video_result
from tests.trees import najdorf, pasta


def previews(client, query=""):
    return [entry["preview"] for entry in client.get(f"/analyses{query}").json()["items"]]


def test_a_card_has_a_title_and_the_first_steps_or_a_board(client, add, edit, store):
    add(najdorf(tags={"White": "Ann", "Black": "Bob"}))
    id = add(pasta(source="IMG_1.mp4", title="ham penne"))
    edit(id, lambda tree: tree[0].update(caption="boil it"))
    client.patch(f"/analyses/{id}", json={"title": "Monday"})
    dish, game = shown = previews(client)
    assert (dish["title"], dish["lines"]) == ("Ham penne", ["Boil it", "Fry the ham", "Serve"])
    assert game["title"] == "Ann – Bob"
    assert game["board"] == "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R"
    assert previews(client, "?q=penne+monday") == [dish]

    with store.engine.begin() as connection:
        scripts = ScriptDirectory.from_config(alembic_config(connection))
        migration = scripts.get_revision("0010").module
        with Operations.context(MigrationContext.configure(connection)):
            migration.downgrade()
            migration.upgrade()
    assert previews(client) == shown


def test_only_formats_that_can_work_are_of_use(client, add, clip, store, as_bob):
    def unusable(*ids):
        items = client.get("/formats", params={"id": ids}).json()["items"]
        return {each["name"] for each in items if not each["analyses"]}

    assert unusable() == set(FORMATS)
    subtitles = add(pasta(warnings=[Notice(code="not_cooking", message="")]))
    with store.transaction() as session:
        session.get(AnalysisRow, subtitles).media.playback = None
    short = add(video_result(), media=clip)
    assert unusable(subtitles) == {"video", "markdown-zip", "label-studio", "recipe", "pgn"}
    assert unusable(short) == {"youtube", "pgn"}
    assert unusable() == unusable(short, subtitles) == {"pgn"}
    assert client.get(f"/formats?id={short}", headers=as_bob).status_code == 404
