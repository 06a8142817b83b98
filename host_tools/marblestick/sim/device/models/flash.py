"""These are the size of the flash's filesystem and the prices of using it."""

BLOCK_BYTES = 4096
BLOCKS = 1536
ERASE_US = 45_000
