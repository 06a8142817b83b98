"""A small maze library that never changes."""

import mazes

SEEDS = range(12)


def library_source(seeds=SEEDS, difficulties=(0, 1, 2)):
    rows = b"".join(mazes.generate("backtracker", 15, 27, seed=seed).pack() for seed in seeds)
    grades = bytes(difficulties[index % len(difficulties)] for index in range(len(seeds)))
    return f"SEED = None\nCOUNT = {len(seeds)}\nROWS = {rows!r}\nDIFFICULTY = {grades!r}\n".encode()
