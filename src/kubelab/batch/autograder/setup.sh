#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Its own tools need the system's python3 left as it is.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

python=python3
if ! python3 -c 'import compression.zstd, ensurepip, sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null; then
  # Gradescope's Ubuntu has no package of it, so it comes from conda-forge.
  python3 -m pip install --quiet --no-cache-dir --target installer/lib py-rattler
  PYTHONPATH=installer/lib python3 - <<'END'
import asyncio
from pathlib import Path

import rattler

async def install():
    gateway, host = rattler.Gateway(cache_dir="installer/index"), rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["python 3.15.*"], gateway=gateway, virtual_packages=host)
    await rattler.install(records, Path("python").resolve(), cache_dir="installer/packages", show_progress=False)

asyncio.run(asyncio.wait_for(install(), 900))
END
  rm -rf installer
  python=python/bin/python3
fi

"$python" -m venv venv
venv/bin/python -m pip install --no-cache-dir --requirement source/requirements.txt
venv/bin/python -m compileall -q source/lib
PYTHONPATH=source/lib venv/bin/python -c 'import kubelab.batch.autograder.run'
