"""Without keys, the service answers only the user who runs it, and root.

Any user of a machine can connect to its loopback address, and Linux tells whose a socket is.
"""

import os
import platform
import socket
import struct
import sys

from starlette.types import ASGIApp, Receive, Scope, Send

from conceptree_app.api.problems import problem_response
from conceptree_app.errors import Problem

Address = tuple[str, int]

_PROBES = ("/healthz", "/readyz")  # open with keys too
_OTHER_USER = Problem(
    403,
    "other_user",
    "Without keys, this service answers only the user who started it. "
    "For a proxy or for other users, set CONCEPTREE_API_KEYS.",
)

# As in sock_diag(7). Unlike a reading of /proc/net/tcp, it takes no longer among many sockets.
_NETLINK_SOCK_DIAG, _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST, _ANY = 4, 20, 1, 0xFFFFFFFF
_HEADER = struct.Struct("=IHHII")  # nlmsghdr: length, type, flags, sequence, process
_ENDS = struct.Struct("!HH16s16s")  # of inet_diag_sockid: both ports, then both addresses
_QUESTION = struct.Struct(f"=BBxxI{_ENDS.size}sIII")  # inet_diag_req_v2
_ANSWER = struct.Struct("=xB62xII")  # of inet_diag_msg: state, user, inode
_LISTENING = 10


class OwnUserOnly:
    """Must see the connection's own addresses, and not those that a forwarding header claims."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and scope["path"] not in _PROBES:
            user = scope["client"] and user_of(scope["client"], scope["server"])
            if user not in (0, os.geteuid()):
                app = problem_response(_OTHER_USER)
        await app(scope, receive, send)


def system_tells_users() -> bool:
    """Found by trying, since a sandbox may lack the call. WSL's callers are Windows's users."""
    if sys.platform != "linux" or "microsoft" in platform.release().lower():
        return False
    try:
        with (
            socket.create_server(("127.0.0.1", 0)) as server,
            socket.create_connection(server.getsockname()) as client,
        ):
            return user_of(client.getsockname(), server.getsockname()) == os.geteuid()
    except OSError:
        return False


def user_of(client: Address, server: Address) -> int | None:
    """Whose socket at `client` is connected to `server`. None once it has been closed."""
    family = socket.AF_INET6 if ":" in client[0] else socket.AF_INET
    hosts = (socket.inet_pton(family, host) for host, _ in (client, server))
    ends = _ENDS.pack(client[1], server[1], *hosts)
    question = _QUESTION.pack(family, socket.IPPROTO_TCP, _ANY, ends, 0, _ANY, _ANY)
    header = _HEADER.pack(_HEADER.size + len(question), _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST, 0, 0)
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(header + question)
        answer = kernel.recv(4096)
    if _HEADER.unpack_from(answer)[1] != _SOCK_DIAG_BY_FAMILY:
        return None
    state, user, inode = _ANSWER.unpack_from(answer, _HEADER.size)
    # A closed socket lingers with no inode, as root's. Once it is gone, a listener may match.
    return int(user) if inode and state != _LISTENING else None
