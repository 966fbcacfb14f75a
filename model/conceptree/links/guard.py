"""The rule on addresses, held on every socket of the process that runs yt-dlp.

Python raises an audit event just before each connection, with the very address that it will use.
So no redirect, fragment or second answer from DNS gets past, whichever library makes the request.
"""

import os
import socket
import sys
import threading
from collections.abc import Collection
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.links.addresses import may_connect, not_allowed

_SENDING = ("socket.connect", "socket.sendto", "socket.sendmsg")
_STARTING = ("subprocess.Popen", "os.posix_spawn", "os.exec")  # each has the program first
_NEVER = ("os.system", "os.spawn", "os.startfile")


class Guard:
    """Lasts as long as its process. `program` is the only one that may be started."""

    def __init__(self, listed: Collection[str], program: str | None) -> None:
        self.refusal: ConceptreeError | None = None
        self._listed = listed
        self._program = program
        self._looked_up = threading.local()
        sys.addaudithook(self._audit)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo":
            self._looked_up.host = os.fsdecode(arguments[0] or "")
        elif event in _SENDING and arguments[1] is not None:
            self._check(*arguments)
        elif event in _NEVER or (event in _STARTING and not self._is_ours(*arguments[:2])):
            # FFmpeg, rtmpdump and PhantomJS would connect by themselves, unseen.
            raise PermissionError("no other program may be started")

    def _check(self, sender: socket.socket, destination: Any) -> None:
        if sender.family not in (socket.AF_INET, socket.AF_INET6):
            raise PermissionError("only the internet may be reached")
        address, port = destination[:2]
        host = getattr(self._looked_up, "host", address)
        if not may_connect(host, address, port, self._listed):
            self.refusal = not_allowed(host, port)
            raise PermissionError(self.refusal.message)  # the name's other addresses are tried

    def _is_ours(self, program: str | None, command: Any) -> bool:
        if self._program is None:
            return False
        if program is None:  # Windows gives only the command line
            return str(command).lstrip('"').startswith(self._program)
        return program == self._program
