"""Bringing back the records of a save that was set aside. docs/saves.md has the command."""

from marble.store.save import Save
from marble.store.store import Store


def merge(path: str) -> None:
    """Keep the better of each pair of records, and the present settings."""
    with open(path, "rb") as file:
        other = Save.decode(file.read())
    store = Store()
    for name, better in ("best", min), ("medals", max), ("gems", max):
        table = getattr(store.save, name)
        for key, value in getattr(other, name).items():
            table[key] = better(value, table.get(key, value))
    print("The records are back." if store.write() else "Nothing changed, because the disk is full.")
