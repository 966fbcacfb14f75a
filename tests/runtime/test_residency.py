import weakref

from conceptree.runtime import residency


class Model:
    pass


def test_hearing_and_reading_take_turns_in_memory(monkeypatch):
    monkeypatch.setattr(residency, "_unloaders", [])
    alive = weakref.WeakValueDictionary()

    def load(name):
        return alive.setdefault(name, Model())

    hear, hear_again, read = (
        residency.kept_for(x)(load) for x in ("hearing", "hearing", "reading")
    )
    assert hear("parakeet") is hear("parakeet")
    hear_again("whisper")
    assert set(alive) == {"parakeet", "whisper"}
    read("marker"), read("writer")
    assert set(alive) == {"marker", "writer"}
    hear("parakeet")
    assert set(alive) == {"parakeet"}
