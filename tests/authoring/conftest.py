import pytest
from click.testing import CliRunner

from kubelab.authoring import scaffold
from kubelab.cli import kubelab


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELAB_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("KUBELAB_LABS", raising=False)
    monkeypatch.delenv("KUBELAB_LANG", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def folder(tmp_path):
    return scaffold.create("scale", tmp_path / "course")


@pytest.fixture
def edit(folder):
    """Replaces text in one of the lab's files. A translation begins as a copy of the English."""

    def replace(name, old, new):
        file = folder / name
        text = (file if file.exists() else folder / name.replace(".ko", "")).read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1), encoding="utf-8")

    return replace


@pytest.fixture
def run():
    return lambda *words: CliRunner().invoke(kubelab, list(map(str, words)), catch_exceptions=False).output
