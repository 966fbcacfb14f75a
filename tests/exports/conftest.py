import io
import json
import shutil
import subprocess

import av
import numpy as np
import pytest

from conceptree.exports import export
from tests.requirements import unavailable


@pytest.fixture
def exported():
    def run(analysis, format, **options):
        out = io.BytesIO()
        export(analysis, format, out, **options)
        return out.getvalue()

    return run


@pytest.fixture(scope="session")
def ffprobe():
    if not shutil.which("ffprobe"):
        unavailable("ffprobe is not installed")

    def run(path, *arguments):
        command = ["ffprobe", "-v", "error", "-of", "json", *arguments, str(path)]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    return run


@pytest.fixture(scope="session")
def make_clip(tmp_path_factory):
    """Sixty seconds that grow lighter."""
    folder = tmp_path_factory.mktemp("clips")

    def make(name="clip.mp4", codec="libx264"):
        path = folder / name
        if not path.exists():
            with av.open(path, "w") as container:
                stream = container.add_stream(codec, rate=2, width=64, height=48)
                for index in range(120):
                    picture = np.full((48, 64, 3), 2 * index, np.uint8)
                    container.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
                container.mux(stream.encode())
        return path

    return make
