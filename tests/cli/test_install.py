"""kubelab as a package, away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from kubelab.fixtures import kits
from kubelab.fixtures.cache import Cache
from kubelab.fixtures.vm import image

pytestmark = pytest.mark.cluster
ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True, timeout=900)


def test_a_wheel_and_a_git_url_each_grade_a_lab_away_from_the_checkout(learner, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {"kubelab"}
    venv = tmp_path / "가상 환경"
    run(sys.executable, "-m", "venv", venv, cwd=tmp_path)
    run(venv / "bin" / "pip", "install", wheel, cwd=tmp_path)
    learner.program = venv / "bin" / "kubelab"
    assert "Team A" in learner("start", "3")
    assert "Score: 0/5" in learner("check", "3", status=1)

    run(venv / "bin" / "pip", "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    learner("answer", "reason", "FailedCreate")
    assert "Score: 1/5" in learner("check", "3", status=1)
    learner("new", "scale", "--labs", tmp_path / "course")
    command = [venv / "bin" / "pytest", "course/101-scale"]
    done = subprocess.run(command, cwd=tmp_path, env=learner.env, capture_output=True, text=True, timeout=600)
    assert "2 failed, 1 passed" in done.stdout, done.stdout + done.stderr


def test_an_exported_image_arrives_whole_and_a_damaged_one_not_at_all(learner, tmp_path):
    archive, cache = tmp_path / "image.zip", tmp_path / "cache"
    learner("image", "export", archive)
    with archive.open("r+b") as file:
        file.seek(10**6)
        byte = file.read(1)
        file.seek(10**6)
        file.write(bytes([byte[0] ^ 1]))
        file.flush()
        assert "damaged" in learner("image", "import", archive, status=2, KUBELAB_CACHE=str(cache))
        assert not list(cache.glob("*/image-*/"))
        file.seek(10**6)
        file.write(byte)
    learner("image", "import", archive, KUBELAB_CACHE=str(cache))
    for kit in kits.PACKAGES:
        copies = [root / kits.name(kit) / kits.IMAGES for root in (Cache().root, cache / "clusters")]
        run("cmp", *copies, cwd=tmp_path)
    disks = [root / image.name() / "disk" for root in (Cache().root, cache / "clusters")]
    run("qemu-img", "compare", "-U", "-f", "raw", "-F", "raw", *disks, cwd=tmp_path)
