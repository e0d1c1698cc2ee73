"""Folders as data, so that nothing is written until all of it is known to be right."""

import tempfile
from pathlib import Path

from kubelab.checks.errors import InputError

Files = dict[Path, bytes]


def read(folder: Path) -> Files:
    """Without Python's bytecode, which is no part of a lab and would give withheld goals away."""
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    return {name: (folder / name).read_bytes() for name in names if "__pycache__" not in name.parts}


def add(root: Path, folders: dict[str, Files]) -> None:
    """Each folder appears whole or not at all. Renaming cannot replace a file, or a folder that holds one."""
    try:
        root.mkdir(parents=True, exist_ok=True)
    except FileExistsError, NotADirectoryError:
        raise InputError(f"{root} cannot be a folder, since a file is in the way. Name another.") from None
    with tempfile.TemporaryDirectory(dir=root, prefix=".") as scratch:
        for folder, files in folders.items():
            for name, content in files.items():
                draft = Path(scratch, folder, name)
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(content)
        for folder in folders:
            Path(scratch, folder).rename(root / folder)
