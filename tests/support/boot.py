"""Running a flashed filesystem in the simulator, whose interpreter cannot load the ESP32's machine code."""

import re

from marblestick import staging


def runnable(flashed, sources):
    """The game is shown to be exactly the build, and swapped for the same with its kernels as bytecode."""
    built = staging.compiled(sources)
    assert flashed.items() >= built.items()
    plain = {path: re.sub(rb"@micropython\.(viper|native)", b"", source) for path, source in sources.items()}
    return {path: flashed[path] for path in flashed.keys() - built.keys()} | staging.compiled(plain)
