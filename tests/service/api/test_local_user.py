"""Without keys, other users of the machine get no answer."""

import os
import socket
import subprocess
import sys

import pytest

from conceptree_app.api.local_user import user_of
from tests.requirements import unavailable
from tests.service.processes import Service
from tests.service.samples import ANALYSES, queue
from tests.service.servers import program

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked who connects")


def status_for(user, *arguments):
    command = [program("curl"), "--disable", "--noproxy", "*", "-sS", "-w", "%{http_code}"]
    return int(subprocess.check_output([*command, *arguments], user=user, cwd="/")[-3:])


@pytest.mark.programs
def test_only_the_servers_own_user_is_answered(tmp_path, clip):
    if os.geteuid():
        unavailable("only root can call as another user")
    with Service(tmp_path) as service, socket.socket() as ours:
        service.start_api()
        address = service.url + queue(service.client, clip)
        assert status_for("root", address) == 200
        assert status_for("root", address, "-H", "X-Forwarded-For: 192.0.2.1") == 200

        for path in (ANALYSES, "/metrics", "/"):
            assert status_for("nobody", service.url + path) == 403
        ours.connect(("127.0.0.1", service.port))
        forwarded = "X-Forwarded-For: {}:{}".format(*ours.getsockname())
        assert status_for("nobody", address, "-X", "DELETE", "-H", forwarded) == 403
        assert status_for("nobody", f"{service.url}/readyz") == 200
        assert service.client.get(address).is_success


@pytest.mark.programs
def test_a_proxy_of_another_user_is_answered_with_a_key(tmp_path):
    if os.geteuid():
        unavailable("only root can call as another user")
    with Service(tmp_path, api_keys="local:secret") as service:
        service.start_api()
        key = "Authorization: Bearer secret"
        assert status_for("nobody", service.url + ANALYSES, "-H", key) == 200


@pytest.mark.parametrize("as_ipv6", [False, True])
def test_a_socket_is_its_users_until_it_is_closed(as_ipv6):
    """The kernel lists a closed one as root's."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()
        client = socket.create_connection((f"::ffff:{host}" if as_ipv6 else host, port))
        accepted, caller = server.accept()
        with accepted:
            client.shutdown(socket.SHUT_WR)
            assert user_of(caller, (host, port)) == os.geteuid()
            client.close()
            assert user_of(caller, (host, port)) is None
        assert user_of((host, port), caller) is None  # only the listener is left there
