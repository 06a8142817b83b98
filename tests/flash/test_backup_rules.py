"""The rules for backups and retries, as the command keeps them."""

from types import SimpleNamespace

import pytest

from marblestick.stick import backups
from support.backup_rules import BackupRules

SUCCESSES = {
    "installed": "Installed and verified",
    "unchecked": "cannot be checked",
}
FAILURES = {
    "read garbled": "the transfer failed",
    "write spilled": "does not hold what was written",
    "write failed": "Write failed",
    "ESP32-C3": "has an ESP32-C3",
    "4MB": "has 4MB of flash",
    "16MB": "has 16MB of flash",
    "secure boot": "secure boot",
    "cut short": "not a whole backup",
    "changed": "has changed",
    "no backup": "not a backup of a stick",
    "another stick": "--from-another-stick",
}


class TestTheCommand(BackupRules):
    @pytest.fixture
    def installer(self, plug, command, game):
        def run(outcome, *words):
            said = command(*words) if outcome in SUCCESSES else command.fails(*words)
            assert (SUCCESSES | FAILURES)[outcome] in said
            return said

        return SimpleNamespace(
            plug=plug,
            install=lambda outcome: run(outcome, "flash"),
            restore=lambda path, outcome: run(outcome, "restore", path),
            saved=lambda: [backup.path for backup in backups.listed()],
        )
