"""PNG without row filters: lossless, and many times quicker to write than Pillow's."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from isal import isal_zlib as zlib  # several times quicker, where there is a build of it
except ImportError:
    import zlib  # type: ignore[no-redef, unused-ignore]

BAND = 64  # rows that are copied at a time


def encode(pixels: NDArray[np.uint8], compressor: Any = None) -> bytes:
    """RGBA pixels of shape (height, width, 4) as a PNG file, by a new `zlib.compressobj`."""
    height, width, _ = pixels.shape
    compressor, pieces = compressor or zlib.compressobj(1), []
    rows = np.zeros((BAND, 1 + 4 * width), np.uint8)  # each starts with its filter, 0 for none
    for band in np.split(pixels, range(BAND, height, BAND)):
        rows[: len(band), 1:] = band.reshape(len(band), -1)
        pieces.append(compressor.compress(rows[: len(band)].data))
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)),
            _chunk(b"IDAT", b"".join([*pieces, compressor.flush()])),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(kind + body)
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)
