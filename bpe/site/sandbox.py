"""The lab's sandbox: runner.html, and the few modules of ours that run beside a student's code."""

import zipfile

from bpe.isolation.modules import HARNESS, modules_of
from bpe.site.policy import inline_json, under_policy
from bpe.site.wheels import pack_zip, unpack_zip
from bpe.site.workspace import Files

# Without 'unsafe-eval': the worker tries `Function("")` to see that this policy holds for it.
_POLICY = (
    "default-src 'none'; script-src {script} data: 'wasm-unsafe-eval'; worker-src data:; "
    "base-uri 'none'; form-action 'none'"
)


def harness_zip(compiled: Files, wheels: list[bytes]) -> bytes:
    ours = modules_of(HARNESS)
    files = {f"{path}c": compiled[f"{path}c"] for path, source in ours.items() if source}
    files |= {path: source for path, source in ours.items() if not source}
    for wheel in wheels:
        files |= unpack_zip(wheel)
    return pack_zip(files, zipfile.ZIP_DEFLATED)


def runner_page(template: str, frame_script: bytes, worker_script: bytes) -> bytes:
    worker = inline_json(worker_script.decode())
    # One line, so that no change of line ends can alter its hash.
    script = f"const WORKER_SOURCE={worker};{frame_script.decode().strip()}"
    return template.replace("<!--SCRIPT-->", under_policy(_POLICY, script)).encode()
