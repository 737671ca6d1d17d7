"""Files of ids: NumPy's `.npy`, and a flat `.bin`. Both hold little-endian unsigned integers."""

import io
from collections.abc import Iterable
from pathlib import Path

from bpe.errors import BpeError, quoted
from bpe.output_files import check_new, check_writable, replacing

_WIDTHS = (1, 2, 4)


def check_output(path: Path) -> None:
    """Only an earlier `.npy` of ours is replaced. Nothing tells a `.bin` from a model's weights."""
    if path.suffix.lower() not in (".npy", ".bin"):
        raise BpeError("A file of ids needs a name that ends in .npy or .bin.")
    check_writable(path)
    if path.exists() and not path.is_file():
        raise BpeError(f"{quoted(str(path), 200)} is not an ordinary file. Choose another name.")
    if path.exists() and not _is_our_npy(path):
        check_new(path)


def id_width(id_limit: int) -> int:
    """The fewest bytes that hold every id below `id_limit`."""
    return next(width for width in _WIDTHS if id_limit <= 256**width)


def narrowed(ids: bytearray, width: int) -> bytes:
    """The bytes of an `array("I")`, as a file holds them."""
    import numpy

    return numpy.frombuffer(ids, "I").astype(f"<u{width}").tobytes()


def write_ids(path: Path, blocks: Iterable[bytes], width: int) -> int:
    """Write blocks of packed ids, all or none. Returns the number of ids."""
    has_header = path.suffix.lower() == ".npy"
    with replacing(path) as file:
        if has_header:  # NumPy leaves room in it for any length
            file.write(_npy_header(0, width))
        count = sum(map(file.write, blocks)) // width
        if has_header:
            file.seek(0)
            file.write(_npy_header(count, width))
    return count


def _is_our_npy(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(len(_npy_header(0, 1)))
    size = path.stat().st_size - len(header)
    return any(header == _npy_header(size // width, width) for width in _WIDTHS)


def _npy_header(count: int, width: int) -> bytes:
    """In version 2.0, which tells our files from those of `numpy.save`."""
    from numpy.lib.format import write_array_header_2_0

    header = io.BytesIO()
    write_array_header_2_0(  # type: ignore[no-untyped-call]
        header, {"descr": f"<u{width}", "fortran_order": False, "shape": (count,)}
    )
    return header.getvalue()
