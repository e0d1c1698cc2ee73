import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from kubelab.learner.home import Home

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["KUBELAB_PROVIDER"] = "vm"  # tests/kind asks for the other
os.environ["KUBELAB_AHEAD"] = "0"  # a test is over too soon to gain by it


class Learner:
    """Someone at a terminal, with a home of their own."""

    def __init__(self, root):
        self.home = Home(root)
        self.program = Path(sysconfig.get_path("scripts"), "kubelab")

    @property
    def env(self):
        return os.environ | {"KUBELAB_HOME": str(self.home.root)}

    def __call__(self, *arguments, status=0, **env):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.env | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout if status < 2 or "--json" in arguments else done.stdout + done.stderr


@pytest.fixture
def learners(tmp_path):
    """Each home has spaces, a comma and Korean letters in a path too long for a Unix socket."""
    made = []

    def make():
        made.append(Learner(tmp_path / f"내 실습, 100% {len(made)}" / ("long " * 25).strip()))
        return made[-1]

    yield make
    for learner in made:
        learner.home.machine.stop()


@pytest.fixture
def learner(learners):
    return learners()


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "This test needs Chromium on PATH: apt-get install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
