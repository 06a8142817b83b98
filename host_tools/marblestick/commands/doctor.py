"""`marblestick doctor`: the report of the stick's self-test. The status is 1 if a chip failed."""

import argparse
import platform
from importlib.metadata import version

from marblestick.stick import checkup, ports
from marblestick.stick.device.report import report
from marblestick.stick.link import running_stick


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ports.add_port(parser)


def run(args: argparse.Namespace) -> int:
    with running_stick(args.port) as stick:
        print("Testing for a few seconds: listen for a tone, and press A and B.", flush=True)
        findings = checkup.examine(stick)
    system = f"{platform.system()} {platform.release()}, Python {platform.python_version()}"
    print(f"Marblestick {version('marblestick')} on {system}\n")
    print("\n".join(report(findings)))
    return 0 if checkup.healthy(findings) else 1
