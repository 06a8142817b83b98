"""One module a format. Those that go out have `write`; those that come in, `recognises` and `read`."""
