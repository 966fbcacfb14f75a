"""Write this version's data folder to releases/, once, when it is released."""

import json
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from tests.service.processes import Service
from tests.service.samples import NAJDORF, queue, write_clip


def record(service):
    client, server = service.client, service.start_api(worker=True)
    clip = write_clip(service.folder / "clip.mp4")
    subtitles = "1\n00:00:00,000 --> 00:00:03,000\nnow add the cheese\n"
    video = queue(client, clip, title="Edited", subtitles=subtitles)
    games = f'[White "Ann"]\n\n{NAJDORF} 1-0\n\n[White "Bob"]\n\n1. d4 d5 2. c4 0-1\n'
    game, many = queue(client, NAJDORF.encode(), "a.pgn"), queue(client, games.encode(), "b.pgn")
    failed = queue(client, b"\n", "blank.pgn")
    concepts = service.reaches(video, "done")["result"]["concepts"]
    service.reaches(failed, "failed")

    concepts[0]["caption"] = "a person's caption"
    edit = client.put(f"{video}/concepts", json={"concepts": concepts}, headers={"If-Match": '"0"'})
    edit.raise_for_status()
    addresses = [video, f"{video}/concepts?revision=0", game, many, f"{many}/games", failed]
    answers = {address: client.get(address).raise_for_status().json() for address in addresses}
    stop(server)

    server = service.start_api(worker=False)
    queued = client.post(f"{game}/reanalyze").headers["Location"]
    stop(server)
    return {"answers": answers, "thumbnail": answers[video]["thumbnail"], "queued": queued}


def stop(server):
    server.terminate()
    server.wait()


if __name__ == "__main__":
    target = Path(__file__).parent / "releases" / f"{version('conceptree')}.zip"
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        answers = record(service)
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("answers.json", json.dumps(answers, indent=1))
            (service.data_dir / "conceptree.reserve").unlink()
            for path in sorted(service.data_dir.rglob("*")):
                archive.write(path, path.relative_to(folder))
