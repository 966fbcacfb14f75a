"""A video site on loopback, which notes every connection and request."""

import html
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RECIPE = """The quickest pizza I know! Subscribe for more.

Ingredients
1 pizza base
3 tbsp tomato sauce
100 g mozzarella

Method
1. Spread the tomato sauce on the base.
2. Add the mozzarella.
3. Bake for ten minutes.

Follow me on Instagram: https://example.com/me
#pizza #dinner"""
SUBTITLES = "WEBVTT\n\n00:00.000 --> 00:02.000\n{}\n"


class Site(ThreadingHTTPServer):
    """`routes` maps a path to its (status, headers, body). A body may be a function of chunks."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.routes, self.requests, self.connections = {}, [], 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def add(self, path, body=b"", media_type="text/html", status=200, **headers):
        """Serve this, and give its address."""
        body = body.encode() if isinstance(body, str) else body
        self.routes[path] = status, {"Content-Type": media_type, **headers}, body
        return self.url + path

    def redirect(self, path, to):
        return self.add(path, status=302, Location=to)

    def page(self, path, title, sources, description="", tracks=()):
        """With <video>. `sources` are (address, height), and `tracks` are (language, address)."""
        inner = [f'<source src="{src}" type="video/mp4" res="{size}">' for src, size in sources]
        inner += [f'<track kind="subtitles" srclang="{code}" src="{src}">' for code, src in tracks]
        head = f'<title>{html.escape(title)}</title><meta charset="utf-8">'
        head += f'<meta property="og:description" content="{html.escape(description)}">'
        return self.add(path, f"<!DOCTYPE html><html>{head}<video>{''.join(inner)}</video></html>")

    def described_page(self, path, title, video, chapters=(), **more):
        """With a schema.org VideoObject. `chapters` are (start, end, name)."""
        parts = [
            {"@type": "Clip", "startOffset": start, "endOffset": end, "name": name}
            for start, end, name in chapters
        ]
        about = {"@context": "https://schema.org", "@type": "VideoObject", "name": title}
        about |= {"contentUrl": video, "hasPart": parts, **more}
        script = f'<script type="application/ld+json">{json.dumps(about)}</script>'
        return self.add(path, f"<!DOCTYPE html><html><title>A site</title>{script}</html>")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.requests.append(path)
        status, headers, body = self.server.routes.get(path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        if not callable(body):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            for chunk in body() if callable(body) else [body]:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


def endless(start=b""):
    def chunks():
        yield start
        while True:
            yield bytes(2**16)

    return chunks
