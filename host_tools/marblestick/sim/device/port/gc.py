"""`gc`. The simulator shares the firmware's heap, so the firmware has no say in when it is collected."""

from gc import collect, mem_alloc, mem_free  # noqa: F401

_settings = {"enabled": True}


def enable() -> None:
    _settings["enabled"] = True


def disable() -> None:
    _settings["enabled"] = False


def isenabled() -> bool:
    return _settings["enabled"]


def threshold(allocated_bytes: int) -> None:
    pass
