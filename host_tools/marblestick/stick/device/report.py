"""The self-test's findings as text. The install page runs this on the stick."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Findings = dict[str, Any]

# From the cost model in docs/performance.md. Nothing here was measured on a board.
ESTIMATES_MS = {"imu_read_us": 0.4, "full_screen_us": 16}
_TIMINGS = (
    ("Worst frame", "worst_frame_us", "under 12 ms"),
    ("Timer late by", "late_wake_us", "0.3 ms"),
    ("IMU read", "imu_read_us", f"{ESTIMATES_MS['imu_read_us']} ms"),
    ("Full screen", "full_screen_us", f"{ESTIMATES_MS['full_screen_us']} ms"),
    ("Garbage collection", "collect_us", "50 to 400 ms"),
)
_USUAL_ID = 0x50
_UNKNOWN = "not measured"


def report_on(printed: str) -> "list[str]":
    """Return the lines of the report, from what the self-test printed."""
    return list(report(findings_in(printed)))


def findings_in(printed: str) -> "Findings":
    try:
        findings: Findings = json.loads(printed.strip().split("\n")[-1])
    except ValueError:
        return {"failure": "It printed no report: " + repr(printed)}
    return findings


def report(findings: "Findings") -> "Iterator[str]":
    if "failure" in findings:
        yield "The self-test itself failed. `marblestick flash` replaces any damaged files."
        yield findings["failure"]
        return

    def shown(key: str, unit: str, divisor: int = 1) -> str:
        value = findings.get(key)
        return _UNKNOWN if value is None or value < 0 else f"{value / divisor:.4g} {unit}"

    yield _row("MicroPython", findings["micropython"])
    for chip in "power chip", "IMU", "codec":
        yield _row(chip[0].upper() + chip[1:], findings["chips"][chip] or "not reached")
    if (chip_id := findings.get("power_chip_id")) is not None:
        yield _row("Power chip ID", hex(chip_id) + ("" if chip_id == _USUAL_ID else " (unusual, but used)"))
    yield _row("IMU bus", shown("imu_hz", "kHz", 1000))
    yield _row("Battery", shown("battery_mv", "V", 1000))
    yield _row("USB", shown("usb_mv", "V", 1000))
    axes = findings["acceleration_mg"]
    tilt = axes and " ".join(f"{value / 1000:+.2f}" for value in axes) + " g (face up on a table: 0 0 +1)"
    yield _row("Acceleration x y z", tilt or _UNKNOWN)
    for button, seen in sorted((findings["buttons"] or {}).items()):
        yield _row(f"Button {button}", "pressed" if seen else "not pressed during the test")
    yield _row("Free memory", shown("heap_free", "MB", 1024 * 1024))
    yield _row("Free flash", shown("flash_free", "MB", 1024 * 1024))
    yield ""
    yield _row("", "Measured", "Estimated")
    yield _row("Loop rate", shown("loop_hz", "Hz"), "125 Hz")
    yield _row("Processor halted", shown("halted_percent", "%"), "80 %")
    for name, key, estimate in _TIMINGS:
        yield _row(name, shown(key, "ms", 1000), estimate)
    yield ""
    yield f"Last crash:\n{findings['crash'].rstrip()}" if findings["crash"] else _row("Last crash", "none")


def _row(name: str, value: str, estimate: str = "") -> str:
    return f"{name:<20}{value:<14}{estimate}".rstrip()
