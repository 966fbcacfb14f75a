"""A bucket that refuses some calls, as a narrow policy or another maker's store does."""

import pytest
from aiobotocore.client import AioBaseClient
from botocore.exceptions import ClientError

from conceptree_app.store.uploads import media
from tests.service.samples import ANALYSES, problem, queue


@pytest.fixture
def client(make_client, storage_url):
    return make_client(storage_url=storage_url)


@pytest.fixture
def refused(monkeypatch):
    """Each operation in it gets that error code."""
    codes, call = {}, AioBaseClient._make_api_call

    async def refusing(client, operation, arguments):
        if operation not in codes:
            return await call(client, operation, arguments)
        if operation == "DeleteObjects":  # which answers 200, and lists its failures
            objects = arguments["Delete"]["Objects"]
            return {"Errors": [each | {"Code": codes[operation]} for each in objects]}
        raise ClientError({"Error": {"Code": codes[operation], "Message": "No."}}, operation)

    monkeypatch.setattr(AioBaseClient, "_make_api_call", refusing)
    return codes


def test_a_failed_delete_is_tried_until_it_works(client, store, clip, refused, caplog):
    address = queue(client, clip)
    refused |= dict.fromkeys(("DeleteObject", "DeleteObjects"), "AccessDenied")
    assert client.delete(address).status_code == 204
    assert client.get(ANALYSES).json()["items"] == []
    assert "Could not remove" in caplog.text
    assert problem(client.get("/readyz")) == (503, "unavailable")
    assert store.files.keys("media")
    refused.clear()
    media.sweep(store)
    assert not store.files.keys("media")


@pytest.mark.parametrize("code", ["AccessDenied", "NotImplemented"])
def test_deleting_needs_no_list_of_unfinished_uploads(client, store, clip, refused, caplog, code):
    refused["ListMultipartUploads"] = code
    client.delete(queue(client, clip))
    assert not store.files.keys("media")
    assert "Could not remove" not in caplog.text


def test_every_part_but_the_last_has_one_size(store, monkeypatch):
    sizes, call = [], AioBaseClient._make_api_call

    async def noting(client, operation, arguments):
        if operation == "UploadPart":
            sizes.append(len(arguments["Body"]))
        return await call(client, operation, arguments)

    monkeypatch.setattr(AioBaseClient, "_make_api_call", noting)
    chunks = [bytes([number]) * (millions * 10**6) for number, millions in enumerate([7, 5, 3])]
    with store.files.writing("media/large") as file:
        for chunk in chunks:
            file.write(chunk)
    assert sizes[0] == sizes[1] > sizes[2]
    assert store.files.read("media/large") == b"".join(chunks)
