"""The rules for backups and retries, as one set of cases that the command and the install page both run.

A test class inherits them, and gives an `installer` fixture with these methods:

    plug(stick)               Put a fake stick on USB, and return it.
    install(outcome)          Install, and check that the installer's sentence for `outcome` is said.
    restore(path, outcome)    Do the same for a restore. Never agree to a backup of another stick.
    saved()                   Return the paths of the backups that it has made.
"""

from marblestick.stick.backups import Backup
from marblestick.stick.device.plan import digest
from support import images
from support.fake_stick import FakeStick, flash_with
from support.rom_loader import SECURE_BOOT

SKETCH = images.firmware(b"a sketch", images.SKETCH_TABLE)
FACTORY = bytes(flash_with(images.firmware(b"UIFlow", images.UIFLOW_TABLE)))


def name_for(flash, mac="02aabbcc0001"):
    return f"{mac}-20260101-093000-{digest(flash)}.bin"


def damaged(flash, at):
    return flash[:at] + bytes([flash[at] ^ 1]) + flash[at + 1 :]


class BackupRules:
    def test_a_backup_is_true_though_reads_are_garbled_or_stall_and_the_flash_changes(self, installer):
        stick = installer.plug(FakeStick(flash_with(SKETCH)))
        stick.flash[0x403000 : 0x403000 + 62] = b"\xc0" * 62  # escaped, these make its frame 65 full packets
        stick.garble_reads, stick.stalls_on_full_packets = 2, True
        expected, on_read = stick.flash[:0x9000] + b"boot" + stick.flash[0x9004:], stick.on_read

        def the_sketch_runs(contents):
            if contents.startswith(SKETCH[0x10000:0x10100]):
                stick.flash[0x9000:0x9004] = b"boot"
            return on_read(contents)

        stick.on_read = the_sketch_runs
        installer.install("installed")
        (backup,) = map(Backup, installer.saved())
        assert (backup.mac, backup.read()) == (stick.mac, expected)

    def test_five_garbled_reads_in_a_row_end_it_with_nothing_kept_or_written(self, installer):
        stick = installer.plug(FakeStick(flash_with(SKETCH)))
        stick.garble_reads = 10**6
        installer.install("read garbled")
        assert stick.settle().bytes_written == 0 and not installer.saved()
        assert len(set(stick.read_lengths)) == len(stick.read_lengths) == 5

    def test_the_last_write_is_checked_beyond_its_own_sector(self, installer):
        stick = installer.plug(FakeStick(flash_with()))
        program = stick.program

        def spill(start, contents):
            program(start, contents.ljust(0x10000, b"\xff") if start == 0 else contents)

        stick.program = spill
        installer.install("write spilled")

    def test_flash_that_does_not_take_a_write_is_reported(self, installer):
        installer.plug(FakeStick(flash_with())).program = lambda *_: None
        installer.install("write failed")

    def test_other_boards_are_left_alone(self, installer):
        locked = FakeStick(flash_with(SKETCH))
        locked.registers[SECURE_BOOT] = 1 << 20
        for board, outcome in (
            (FakeStick(flash_with(SKETCH), chip=images.ESP32_C3), "ESP32-C3"),
            (FakeStick(flash_with(SKETCH, size=0x400000)), "4MB"),
            (FakeStick(flash_with(SKETCH, size=0x1000000)), "16MB"),
            (locked, "secure boot"),
        ):
            installer.plug(board)
            installer.install(outcome)
            assert board.settle().bytes_written == 0
            board.plugged_in = False

    def test_a_wrong_file_is_not_restored(self, installer, tmp_path):
        stick = installer.plug(FakeStick(flash_with()))
        for name, contents, outcome in (
            (name_for(FACTORY), FACTORY[:-1], "cut short"),
            (name_for(FACTORY).replace(".bin", " (1).bin"), damaged(FACTORY, 0x700000), "changed"),
            ("film.bin", bytes(len(FACTORY)), "no backup"),
            ("renamed.bin", damaged(FACTORY, 100), "no backup"),  # in the bootloader
            ("renamed.bin", flash_with(images.firmware(chip=images.ESP32_C3)), "no backup"),
            (name_for(FACTORY, "02aabbcc0009"), FACTORY, "another stick"),
        ):
            assert stick.settle().restarts == 0
            (tmp_path / name).write_bytes(contents)
            installer.restore(tmp_path / name, outcome)
        assert stick.settle().bytes_written == 0

    def test_a_renamed_backup_is_restored_but_not_called_verified(self, installer, tmp_path):
        stick = installer.plug(FakeStick(flash_with()))
        (path := tmp_path / "mine.bin").write_bytes(damaged(FACTORY, 0x10100))
        assert "verified" not in installer.restore(path, "unchecked")
        assert stick.settle().flash == path.read_bytes()
        assert [backup.read_bytes() for backup in installer.saved()] == [flash_with()]
