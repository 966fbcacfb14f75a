"""A chat server on loopback that answers as it is told, and what its tests share."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

from conceptree.core.hierarchy import TimedText
from conceptree.core.options import Options
from conceptree.features.observed_video import ObservedVideo
from conceptree.observations.item import observe_subtitles
from conceptree.observations.record import Observations
from conceptree.reading.chooser import read_instructions
from conceptree.reading.records import Notes, Outline, Passage, Written

SPEECH = Path(__file__).parents[1] / "speech"


class StandIn(ThreadingHTTPServer):
    """`answers` has, for a question's name, a function of its material or what that would give:
    a dict for JSON, a string as it is, a status, or a function of the request's handler.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers = {"again": {"instructions": []}}
        self.requests, self.ended = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def asked(self, name):
        return [request["material"] for request in self.requests if request["name"] == name]

    def __exit__(self, *_):
        self.ended.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that gave up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name, said = body["response_format"]["json_schema"]["name"], body["messages"][1]["content"]
        material = json.loads(said) if isinstance(said, str) else said[0]["image_url"]["url"]
        request = {"name": name, "material": material, "body": body, "path": self.path}
        self.server.requests.append(request | {"key": self.headers["Authorization"]})
        answer = self.server.answers.get(name, 400)
        answer = answer(material) if callable(answer) else answer
        if callable(answer):
            return answer(self)
        if isinstance(answer, int):
            return self.send(answer, {"error": f"Refused {self.headers['Authorization']}"})
        content = answer if isinstance(answer, str) else json.dumps(answer)
        return self.send(200, {"choices": [{"message": {"content": content}}]})

    def send(self, status, body, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


class Fallback:
    """In our own reader's place: its one action is the speech's first two words."""

    supplied, general, usual, warnings = frozenset(), frozenset({"sauc"}), frozenset(), ()

    def read(self, script):
        return Notes(
            [Passage(range(2), [Written("action", script.text(range(2)), 1)], frozenset())]
        )

    def read_again(self, script, notes, passages):
        return [[] for _ in passages]

    def outline(self, actions):
        return [Outline(0.5, []) for _ in actions]

    def summaries(self, steps):
        return [[Written("action", "sauce", 1)] for _ in steps]

    def titles(self, subject, steps):
        return self.summaries(steps)


def account(*texts, **marks):
    """A text that starts with "!" is a caution, and one with "+" opens a step."""
    kinds = {"!": {"kind": "caution"}, "+": {"new_step": True}}
    records = [{"text": text.lstrip("!+"), **kinds.get(text[0], {})} for text in texts]
    return {"instructions": records, **marks}


def observed_of(*lines, language="en"):
    """A line every five seconds."""
    said = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(lines)]
    nothing = np.zeros(0), np.zeros((0, 0), np.float32), None
    return ObservedVideo(Observations(5 * len(lines), *nothing, transcript=said, language=language))


def told(*lines, language="en"):
    return read_instructions(observed_of(*lines, language=language), Fallback())


def told_in(name):
    return read_instructions(ObservedVideo(observe_subtitles(SPEECH / name, Options())), Fallback())


def captions(instructions):
    return [action.caption.text for action in instructions.actions]
