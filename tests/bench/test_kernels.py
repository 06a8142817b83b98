import pytest

from bench.rig import Rig
from marblestick.sim import Simulator
from support import kernels


@pytest.fixture(scope="module")
def plain(stage):
    with Simulator(kernels.with_cases(stage)) as simulator:
        yield simulator


@pytest.fixture(scope="module")
def viper(stage):
    with Rig(kernels.with_cases(stage)) as rig:
        yield rig


@kernels.needs_qemu
@pytest.mark.parametrize(("module", "case"), kernels.cases())
def test_real_viper_gives_what_plain_python_gives(plain, viper, module, case):
    expected = kernels.digests(plain, module, case)
    assert len(set(expected)) > len(expected) // 2, "the case gives the same result for most seeds"
    assert kernels.digests(viper, module, case) == expected


def test_every_kernel_has_a_case(stage):
    files, names = kernels.watched(kernels.with_cases(stage))
    with Simulator(files) as simulator:
        for module, case in kernels.cases():
            kernels.digests(simulator, module, case, seeds=3)
        assert names
        assert names - kernels.reached(simulator) == set(), "add cases for these to tests/kernels/"


@kernels.needs_qemu
def test_an_overflow_that_plain_python_hides_is_found(stage):
    source = b"""
import micropython

@micropython.viper
def _scale(value: int) -> int:
    return value * value >> 16

def square(random):
    return _scale(70_000 + random.below(1000))
"""
    files = kernels.with_cases(stage) | {"cases/overflow.py": source}
    with Simulator(files) as simulator, Rig(files) as rig:
        assert kernels.digests(simulator, "overflow", "square", 1) != kernels.digests(
            rig, "overflow", "square", 1
        )
