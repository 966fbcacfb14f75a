import weakref
from concurrent.futures import ThreadPoolExecutor, wait

from conceptree.runtime.residency import turn_of, unloadable


class Model:
    pass


def test_a_model_waits_for_the_users_of_another_and_then_unloads_it():
    alive = weakref.WeakValueDictionary()
    load = unloadable(lambda name: alive.setdefault(name, Model()))

    def use(name):
        with turn_of(name):
            load(name)
            return set(alive)

    with ThreadPoolExecutor() as pool:
        with turn_of("parakeet"):
            load("parakeet")
            assert pool.submit(use, "parakeet").result(timeout=60) == {"parakeet"}
            other = pool.submit(use, "whisper")
            assert not wait([other], timeout=0.1).done
        assert other.result(timeout=60) == {"whisper"}
    assert set(alive) == {"whisper"}
