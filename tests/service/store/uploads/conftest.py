import pytest


@pytest.fixture
def client(make_client):
    """With no keys."""
    return make_client()
