import numpy as np
import pytest

from search.kernel import cache
from search.kernel.jit import dtype_of, new, zeros
from search.kernel.network import reach, storage
from search.kernel.network.learning import Lesson, Pupil, study
from search.kernel.packing import pack
from tests.tables import game_after


def test_the_slopes_are_those_of_the_cross_entropy():
    weights, pupil, lessons = storage.untrained(1), new(Pupil), zeros(dtype_of(Lesson), 1)
    reach.prepare(pupil.inputs.reach)
    lessons["position"][0] = pack(game_after().state)
    values, slopes = storage.flat(weights), storage.flat(pupil.slopes)

    def loss():  # against a target of 0, the squared error is the squared chance
        return -np.log(1 - np.sqrt(study(pupil, weights, lessons, np.arange(1))))

    loss()
    found = slopes.copy()
    direction = np.sign(found) * np.random.default_rng(0).random(len(found), np.float32) * 2e-5
    values += direction
    above = loss()
    values -= 2 * direction
    assert (above - loss()) / 2 == pytest.approx(float(found @ direction), rel=0.02)


def test_weights_survive_saving(tmp_path):
    weights = storage.untrained(2)
    storage.save(weights, tmp_path / "weights.npz", np.float32)
    assert (storage.flat(storage.load(tmp_path / "weights.npz")) == storage.flat(weights)).all()


@pytest.mark.parametrize("content", [b"", b"weights", b"PK\x03\x04 torn"])
def test_a_file_that_is_not_weights_is_refused_by_name(tmp_path, content):
    (tmp_path / "odd.npz").write_bytes(content)
    with pytest.raises(storage.WeightsError, match=r"odd\.npz"):
        storage.load(tmp_path / "odd.npz")


def test_the_shipped_weights_stay_under_five_megabytes():
    assert storage.SHIPPED.stat().st_size < 5_000_000


def test_compiled_code_is_filed_under_all_the_sources_that_went_into_it(monkeypatch):
    def folders():
        cache.cache_folder.cache_clear()
        cache._fingerprint.cache_clear()
        return [cache.cache_folder(f"search.kernel.{name}") for name in ("game.simulator", "bits")]

    before, source = folders(), cache._source
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_source", lambda name: source(name) + b"#" * name.endswith(".cubes"))
        changed = folders()
    assert (changed[0] != before[0], changed[1] == before[1]) == (True, True)
    assert folders() == before
