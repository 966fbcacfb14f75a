"""Lichess and Chess.com on loopback, as their documentation describes them."""

import hashlib
import json
import re
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.pgns import DRAGON, DUTCH, FRENCH, NAJDORF, pgn

LINES = [NAJDORF, FRENCH, DUTCH, DRAGON]
MARCH = 1_740_787_200_000  # of 2025
HOUR = 3_600_000
STUDY = "".join(
    pgn(moves, Event=f"My repertoire: {name}", StudyName="My repertoire")
    for name, moves in [("Najdorf", f"{NAJDORF} {{ Ours. }} (5... g6)"), ("French", FRENCH)]
)


def game(number, moves=None, began=None, status="resign"):
    """One of Ann's, an hour after the one before."""
    began = MARCH + number * HOUR if began is None else began
    moves = moves or LINES[number % len(LINES)]
    return {"id": f"game{number:04}", "createdAt": began, "status": status, "line": moves}


def _pgn(played, clocks=True, evals=True):
    began, number = datetime.fromtimestamp(played["createdAt"] / 1000, UTC), int(played["id"][4:])
    notes = "[%eval 0.2] " * evals + "[%clk 0:03:00] " * clocks
    moves = re.sub(r"^(1\. \S+)", rf"\1 {{ {notes}}} 1...", played["line"])
    white, black = ("Ann", f"Rival{number}")[:: -1 if number % 3 == 2 else 1]
    tags = {"Event": "Rated blitz game", "Date": f"{began:%Y.%m.%d}", "UTCTime": f"{began:%X}"}
    tags |= {"White": white, "Black": black, "TimeControl": "180+0"}
    result = "*" if played["status"] == "started" else "0-1" if number % 5 == 0 else "1-0"
    return pgn(moves if notes else played["line"], result, **tags)


def _month(played):
    return f"{datetime.fromtimestamp(played['createdAt'] / 1000, UTC):%Y/%m}"


class ChessSites(ThreadingHTTPServer):
    """Both know Ann, who has `games`, and Newcomer, who has none.

    Each request takes the next of `faults`, if there is one: None, a status, or ("cut", n),
    ("closed", n) or ("hang", n) for a stream that goes wrong after n games.
    """

    def __init__(self, games=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.games, self.study, self.faults = list(games), STUDY, []
        self.requests, self.sent, self.most_at_once = [], 0, 0
        self.open, self.ended, self.pace = set(), threading.Event(), 0
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    @property
    def settings(self):
        return {"lichess_url": self.url, "chess_com_url": self.url}

    def __exit__(self, *_):
        self.ended.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that gave up."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def do_GET(self):
        sites, address = self.server, urlsplit(self.path)
        self.query, self.close_connection = dict(parse_qsl(address.query)), True
        self.request_seen = {"path": address.path, **self.query}
        sites.requests.append(self.request_seen)
        sites.open.add(self)
        sites.most_at_once = max(sites.most_at_once, len(sites.open))
        fault = sites.faults.pop(0) if sites.faults else None
        try:
            if isinstance(fault, int):
                self.send(fault, "<html>No</html>", Location=f"{sites.url}/elsewhere")
            elif address.path.startswith("/pub/"):
                self.chess_com(address.path)
            else:
                self.lichess(address.path, fault)
        finally:
            sites.open.discard(self)

    def send(self, status, body="", **headers):
        self.request_seen["status"] = status
        self.server.open.discard(self)
        self.send_response(status)
        for name, value in {"Content-Length": len(body.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def lichess(self, path, fault):
        games, name = self.server.games, path.rpartition("/")[2]
        if path.lower() in ("/api/games/user/ann", "/api/games/user/newcomer"):
            return self.stream(games if name.lower() == "ann" else [], fault)
        if path.startswith("/game/export/") and (its := [x for x in games if x["id"] == name]):
            return self.send(200, _pgn(its[0]))
        if path == "/api/study/study001.pgn":
            return self.send(200, self.server.study)
        if path == "/api/study/study001/chapter2.pgn":
            return self.send(200, "[Event" + self.server.study.split("[Event")[2])
        return self.send(403 if "private" in path else 404, '{"error":"Not found"}')

    def stream(self, games, fault):
        query, (how, after) = self.query, fault or (None, None)
        if any(int(query.get(name, MARCH)) < 1356998400070 for name in ("since", "until")):
            return self.send(400)
        since, until = int(query.get("since", 0)), int(query.get("until", 2**62))
        games = [x for x in games if since <= x["createdAt"] < until]
        games = [x for x in games if x["status"] != "started" or query.get("ongoing") == "true"]
        games = sorted(games, key=lambda x: -x["createdAt"])[: int(query.get("max", 2**62))]
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for count, played in enumerate(games):
            text = _pgn(played, query.get("clocks") == "true", query.get("evals") == "true")
            if self.headers["Accept"] == "application/x-ndjson":
                record = {name: played[name] for name in ("id", "createdAt", "status")}
                record |= {"pgn": text} if query.get("pgnInJson") == "true" else {}
                text = json.dumps(record) + "\n"
            if count == after and how == "closed":
                break
            if count == after:
                self.chunk(text[:30])
                return self.server.ended.wait(60 if how == "hang" else 0)
            self.chunk(text)
            self.server.sent += 1
            self.server.ended.wait(self.server.pace)
        self.server.open.discard(self)
        return self.chunk("")

    def chunk(self, text):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))

    def chess_com(self, path):
        self.request_seen["agent"] = self.headers["User-Agent"]
        if not re.search(r"\w@\w|username: \w", self.headers["User-Agent"]):
            return self.send(403)
        if path != path.lower():
            return self.send(301, Location=path.lower())
        found = re.fullmatch(r"/pub/player/(ann|newcomer)/games/(archives|\d{4}/\d\d)", path)
        if not found:
            return self.send(404, '{"code":0,"message":"User not found."}')
        games = self.server.games if found[1] == "ann" else []
        if found[2] == "archives":
            base = f"https://api.chess.com/pub/player/{found[1]}/games"
            months = sorted({f"{base}/{_month(played)}" for played in games})
            return self.send(200, json.dumps({"archives": months}))
        listed = [
            {"url": f"https://www.chess.com/game/live/{x['id']}", "pgn": _pgn(x, evals=False)}
            for x in games
            if _month(x) == found[2]
        ]
        body = json.dumps({"games": [*listed, {"url": "bughouse", "rules": "bughouse"}]})
        etag = f'W/"{hashlib.sha256(body.encode()).hexdigest()}"'
        if self.headers["If-None-Match"] == etag:
            return self.send(304, ETag=etag)
        self.server.sent += len(listed)
        return self.send(200, body, ETag=etag)
