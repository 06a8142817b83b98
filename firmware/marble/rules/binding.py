"""A method that is called in every frame is quicker to find in its object than in its class."""


def bind(instance: object, *names: str) -> None:
    """MicroPython searches all of an object's attributes before its class, which doubles a call's price."""
    for name in names:
        setattr(instance, name, getattr(instance, name))
