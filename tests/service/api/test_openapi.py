"""Schemathesis sends what the OpenAPI document allows, and what it does not."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from conceptree.games import analyze_moves
from conceptree_app.api.app import create_app
from tests.service.samples import NAJDORF, video_result

pytestmark = pytest.mark.slow

DOCUMENT = create_app().openapi()
OPERATIONS = [(method, path) for path, methods in DOCUMENT["paths"].items() for method in methods]


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_is_a_server_error(client, add_done, clip, method, path):
    # Made-up ids alone would reach nothing but the 404.
    game = next(analyze_moves(NAJDORF, source="game.pgn"))
    ids = [add_done(video_result(), media=clip), add_done(game, media=clip), None]
    schema = schemathesis.openapi.from_dict(DOCUMENT)
    schema.app = client.app
    operation = schema[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(ids))
    def check(case, analysis_id):
        if analysis_id and "{id}" in path:
            case.path_parameters = {**case.path_parameters, "id": analysis_id}
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(headers={"Host": "localhost"}, checks=checks)

    check()


def test_every_operation_is_described_and_types_its_errors():
    for method, path in OPERATIONS:
        operation = DOCUMENT["paths"][path][method]
        assert operation.get("description"), (method, path)
        for status, response in operation["responses"].items():
            if int(status) >= 400:
                assert list(response["content"]) == ["application/problem+json"], (path, status)
