"""Small inputs and results for the service's tests."""

import av
import numpy as np
from PIL import Image, ImageDraw

from conceptree.core.hierarchy import Concept, VideoAnalysis

ANALYSES = "/api/v1/analyses"
NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"
COLOURS = [(200, 30, 30), (30, 200, 30), (30, 30, 200), (200, 200, 30)]


def write_clip(path, colours=COLOURS, codec="libx264", text=None, sound=False):
    """A video that shows each colour for one second. Its sound, if it has any, is silence."""
    width, height = (384, 256) if text else (96, 64)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=5, width=width, height=height, pix_fmt="yuv420p")
        if sound:
            track = container.add_stream("aac", rate=16_000, layout="mono")
            samples = np.zeros((1, 16_000 * len(colours)), np.float32)
            silence = av.AudioFrame.from_ndarray(samples, format="fltp", layout="mono")
            silence.sample_rate = 16_000
            container.mux(track.encode(silence) + track.encode())
        for colour in colours:
            picture = Image.new("RGB", (width, height), colour)
            ImageDraw.Draw(picture).text((60, 80), text or "", "white", font_size=80)
            for _ in range(5):
                container.mux(stream.encode(av.VideoFrame.from_image(picture)))
        container.mux(stream.encode())
    return path


def video_result(source="clip.mp4", confidence=0.5):
    """Two steps of two actions each, over the four seconds of the clip."""

    def concept(id, start, end, caption, children=()):
        return Concept(
            id=id,
            start=start,
            end=end,
            caption=caption,
            caption_source="generated",
            confidence=confidence,
            concept_type=f"{'h' if children else 'l'}{id}",
            children=list(children),
            key_frame=(start + end) / 2,
        )

    prepare = [concept("1.1", 0.0, 1.0, "cut the bread"), concept("1.2", 1.0, 2.0, "add sauce")]
    finish = [concept("2.1", 2.0, 3.0, "add cheese"), concept("2.2", 3.0, 4.0, "bake it")]
    return VideoAnalysis(
        source=source,
        checkpoint="video-test",
        length=4.0,
        concepts=[
            concept("1", 0.0, 2.0, "prepare the bread", prepare),
            concept("2", 2.0, 4.0, "top and bake", finish),
        ],
    )


def upload(client, content, name="clip.mp4", headers=None, **fields):
    """POST a file's bytes, or the file at a path."""
    content = content if isinstance(content, bytes) else content.read_bytes()
    return client.post(ANALYSES, files={"file": (name, content)}, data=fields, headers=headers)


def queue(client, content, name="clip.mp4", **fields):
    """Upload, and return the new analysis's address."""
    response = upload(client, content, name, **fields)
    assert response.status_code == 202, response.text
    return response.headers["Location"]


def problem(response):
    """The status and the code of an error."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def files_under(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())
