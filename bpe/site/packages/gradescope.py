"""An autograder for Gradescope. Its program is bpe/cli/autograder.py."""

from bpe.site.wheels import full_wheel, wheel_name
from bpe.site.workspace import Files

_SETUP = """#!/usr/bin/env bash
# Gradescope runs this once, to build its image. All that marking needs is downloaded now.
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -m pip --version; then
  apt-get update
  apt-get install -y python3 python3-pip
fi
# The image's own Python may be too old. In that case uv downloads a newer one.
python3 -m pip install --quiet --target tools uv=={uv}
export UV_PYTHON_INSTALL_DIR="$PWD/python" BPE_CACHE="$PWD/cache"
tools/bin/uv venv --seed --no-project --python '>=3.11' environment
tools/bin/uv pip install --python environment ./{wheel}
environment/bin/python -I -m bpe.cli.autograder work/the-assignment.md
"""
_RUN = """#!/usr/bin/env bash
# Gradescope copies this file to /autograder, and runs it for each submission.
set -euo pipefail
cd "$(dirname "$0")"
export BPE_CACHE="$PWD/source/cache"
source/environment/bin/python -I -m bpe.cli.autograder source/work/the-assignment.md "$PWD"
"""
_UV = "0.14.0"


def gradescope_files(assignment: str, lessons: Files) -> Files:
    return {
        "setup.sh": _SETUP.format(uv=_UV, wheel=wheel_name()).encode(),
        "run_autograder": _RUN.encode(),
        "work/the-assignment.md": assignment.encode(),
        **{f"work/{name}": data for name, data in lessons.items()},
        wheel_name(): full_wheel(),
    }
