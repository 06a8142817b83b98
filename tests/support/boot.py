"""Running a flashed filesystem in the simulator, whose interpreter cannot load the ESP32's machine code."""

from marblestick import staging


def runnable(flashed, sources):
    """Modules with machine code are swapped for their sources, once shown to be exactly their compilation.

    All others run as the very `.mpy` files that were flashed.
    """
    compiled = staging.compiled(sources)
    files = dict(flashed)
    for path, contents in flashed.items():
        if path.endswith(".mpy") and contents[2] >> 2:  # the header's architecture
            assert contents == compiled[path], path
            del files[path]
            files[path[:-3] + "py"] = sources[path[:-3] + "py"]
    return files
