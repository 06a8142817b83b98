"""The size of the flash's filesystem, and the prices of using it."""

BLOCK_BYTES = 4096
BLOCKS = 1536
ERASE_US = 45_000


def read_us(size: int) -> int:
    return 80 + size // 10


def write_us(size: int) -> int:
    return 80 + 2 * size
