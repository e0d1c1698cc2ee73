import os
import shutil

import pytest

from kubelab.checks.errors import ClusterError
from kubelab.fixtures.cache import Cache
from kubelab.fixtures.provider import quietly


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELAB_CACHE", str(tmp_path))
    monkeypatch.setenv("KUBELAB_CACHE_GB", "0.0035")
    return Cache()


def fill(entry):
    (entry / "ram").write_bytes(os.urandom(10**6))


def use(cache, name, build=fill):
    with cache.use(name, build, quietly) as entry:
        return (entry / "ram").read_bytes()


def test_the_least_recently_used_goes_and_the_base_stays(cache):
    cache.keep("base", fill, quietly)
    for name in "abac":
        use(cache, name)
        os.utime(cache.root / "base", (0, 0))
    assert {entry.name for entry in cache.entries()} == {"base", "a", "c"}


@pytest.mark.parametrize("damage", ["manifest", "ram"])
def test_a_half_built_entry_is_built_again(cache, damage):
    first = use(cache, "a")
    assert use(cache, "a") == first
    os.truncate(cache.root / "a" / damage, 3)
    assert len(second := use(cache, "a")) == len(first)
    assert second != first


def test_an_interrupted_build_leaves_nothing(cache):
    def interrupted(entry):
        fill(entry)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        use(cache, "a", interrupted)
    assert cache.entries() == []


def test_a_full_disk_is_refused_before_building(cache, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=10**8)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(ClusterError, match=r"has 0\.1 GB free.*Free some space"):
        use(cache, "a")
