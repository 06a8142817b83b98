"""Firmware that the simulator can run. Its interpreter cannot load machine code."""

import functools
import re

from marblestick import staging


def runnable(flashed, sources):
    """Check that the game is exactly the build, and swap it for the same with its kernels as bytecode."""
    built = staging.compiled(sources)
    assert flashed.items() >= built.items()
    plain = {path: _plain(source) for path, source in sources.items()}
    return {path: flashed[path] for path in flashed.keys() - built.keys()} | staging.compiled(plain)


def precompiled(files):
    """Compile each module to `.mpy`, as a stick has it. That boots twice as fast as sources do."""
    return dict(_module(path, files[path]) if path.endswith(".py") else (path, files[path]) for path in files)


@functools.cache
def _module(path, source):
    return staging.modules({path: _plain(source)}).popitem()


def _plain(source):
    return re.sub(rb"@micropython\.(viper|native)", b"", source)
