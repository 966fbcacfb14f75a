"""The rule on addresses, as pure functions: nothing here opens a socket."""

from pathlib import Path

import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.links.addresses import checked_link, is_link, may_connect

NOT_PUBLIC = """0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 168.63.129.16
    172.16.0.1 172.31.255.255 192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd12::1 ff02::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1
    ::ffff:127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1"""
PUBLIC = "93.184.215.14 172.32.0.1 2a00:1450::1 ::ffff:93.184.215.14 64:ff9b::93.184.215.14"


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(address):
    assert not may_connect("video.example", address, 443, ("other.example",))


@pytest.mark.parametrize("address", PUBLIC.split())
def test_a_public_one_is_not(address):
    assert may_connect("video.example", address, 8443, ())


@pytest.mark.parametrize(
    ("host", "address", "port", "listed", "allowed"),
    [
        ("NAS.example.", "10.0.0.5", 81, "nas.example", True),
        ("nas.example", "10.0.0.5", 81, "nas.example:81", True),
        ("nas.example", "10.0.0.5", 22, "nas.example:81", False),
        ("admin.example", "10.0.0.5", 81, "nas.example", False),
        ("evil.nas.example", "10.0.0.5", 81, "nas.example", False),
        ("nas.example", "10.0.0.5", 81, "10.0.0.5", True),
        ("nas.example", "10.0.0.50", 81, "10.0.0.5", False),
        ("fd00:0::5", "fd00::5", 81, "[fd00::5]:81", True),
        ("nas.example", "nas.example", 81, "nas.example", False),  # it would be looked up again
    ],
)
def test_listed_hosts(host, address, port, listed, allowed):
    assert may_connect(host, address, port, (listed,)) == allowed


@pytest.mark.parametrize(
    ("link", "code"),
    [
        *((f"{scheme}://a.example/v", "bad_link") for scheme in ("file", "ftp", "rtmp", "ws")),
        ("ytsearch:pasta", "bad_link"),
        ("--exec=id", "bad_link"),
        ("", "bad_link"),
        ("https://", "bad_link"),
        ("https://[oops/", "bad_link"),
        ("https://a.example:99999/", "bad_link"),
        ("https://a.example/1\nhttps://a.example/2", "bad_link"),
        ("https://a.example/\0", "bad_link"),
        ("https://ann:secret@a.example/", "bad_link"),
        ("https://a.example/" + "x" * 2000, "bad_link"),
        ("http://10.0.0.1/v.mp4", "link_not_allowed"),
        ("http://[::1]:8000/", "link_not_allowed"),
    ],
)
def test_a_link_whose_text_rules_it_out(link, code):
    with pytest.raises(ConceptreeError) as refusal:
        checked_link(link, ())
    assert refusal.value.code == code
    assert "secret" not in refusal.value.message


def test_a_link_is_told_from_a_path():
    assert checked_link(" HTTPS://a.example/crème?v=1\n", ()) == "HTTPS://a.example/crème?v=1"
    assert is_link("https://a.example")
    assert not any(map(is_link, ["C://films/a.mp4", "a/http://b", Path("http://a"), "a.mp4"]))
