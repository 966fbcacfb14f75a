"""A small collection whose true steps are plain to see: repairing a bicycle, in features."""

import json

import numpy as np

STEPS = [
    "Loosen the wheel nuts",
    "Lever off the tyre",
    "Klebe den Flicken auf",
    "Pump it up and check the valve",
]


def write_collection(folder, videos=10, commentary=True, dimension=24, encoder_seed=0):
    """The last three videos are for validation. Another `encoder_seed` is another space."""
    looks = np.random.default_rng(encoder_seed).normal(size=(len(STEPS) + 1, dimension))
    random = np.random.default_rng(1)
    (folder / "features").mkdir(parents=True)
    items, truths = [], []
    for number in range(videos):
        order = [0, 1, 2, 3] if number % 2 else [1, 0, 2, 3]
        sizes = random.integers(5, 16, len(order))
        frames = 2 * looks[-1] + np.repeat(looks[order], sizes, axis=0)
        np.save(folder / f"features/{number}.npy", frames + random.normal(0, 0.2, frames.shape))
        ends = np.cumsum(sizes).tolist()
        items.append(
            {
                "id": f"v{number}",
                "split": "train" if number < videos - 3 else "validation",
                "group": "puncture",
                "features": f"features/{number}.npy",
                "rate": 1,
                "commentary": [STEPS[step] for step in order] if commentary else None,
            }
        )
        steps = zip([0, *ends], ends, order, strict=False)
        high = [{"start": start, "end": end, "text": STEPS[step]} for start, end, step in steps]
        truths.append({"id": f"v{number}", "high": high})
    write_rows(folder / "items.jsonl", items)
    write_rows(folder / "truth.jsonl", truths)
    return folder


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
