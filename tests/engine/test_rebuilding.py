"""When the base cluster is built again. The building itself is left to the cluster tests."""

import os
import time

import pytest

from kubelab.fixtures.provider import quietly
from kubelab.fixtures.vm import base, image, qemu
from kubelab.fixtures.vm.provider import VmProvider


@pytest.mark.parametrize("change", ["QEMU upgraded", "a year older"])
def test_the_base_is_rebuilt_and_the_image_is_not(change, tmp_path, monkeypatch):
    built = []

    def builder(file):
        def build(entry, *_):
            built.append(entry / file)
            built[-1].touch()

        return build

    program = tmp_path / qemu.PROGRAM
    program.touch(mode=0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("KUBELAB_CACHE", str(tmp_path))
    monkeypatch.setattr(image, "build", builder("disk"))
    monkeypatch.setattr(base, "build", builder("key"))
    VmProvider().setup(quietly)
    VmProvider().setup(quietly)
    assert [file.name for file in built] == ["disk", "key"]

    if change == "QEMU upgraded":
        program.write_text("newer")
    else:
        os.utime(built[-1], (0, time.time() - 366 * 24 * 3600))
    VmProvider().setup(quietly)
    assert [file.name for file in built] == ["disk", "key", "key"]
