"""Mail and mailboxes, taken apart into their texts and attachments."""

import codecs
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from marble.lab import token

if TYPE_CHECKING:  # The library is slow to import, so that waits until a file begins like a mail.
    from email.message import Message

# A pasted text may begin with "From:" and "Subject:" too, but only a mail program writes these.
_OWN_HEADERS = ("MIME-Version", "Content-Type", "Content-Transfer-Encoding", "Message-ID", "Received")
_LONGEST_HEADERS = 100_000  # bytes
# Mail programs name the smaller character set and write the larger one.
_SUPERSETS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252"}


class Part(NamedTuple):
    """A subject, a text or an attachment. Only an attachment has a `name`."""

    name: str
    data: bytes
    encoding: str | None = None
    is_page: bool = False
    is_damaged: bool = False


def is_one(data: bytes) -> bool:
    """Return whether the data are a mail or a mailbox."""
    start = data[:_LONGEST_HEADERS].removeprefix(codecs.BOM_UTF8)
    if not re.match(rb"From |[\w-]+:", start):
        return False
    from email.parser import BytesHeaderParser

    headers = BytesHeaderParser().parsebytes(start)
    return any(name in headers for name in _OWN_HEADERS) or bool(headers.get_unixfrom() and "From" in headers)


def is_within(text: str) -> bool:
    """Return whether a text holds a packed part of a mail, which only a whole mail can give back."""
    return bool(re.search(r"(?i:Content-Transfer-Encoding:\s*base64)", text))


def messages(data: bytes) -> list[bytes]:
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data.startswith(b"From "):
        return [data]
    import mailbox
    import tempfile

    with tempfile.TemporaryDirectory() as folder:  # the library reads only from a file
        Path(folder, "box").write_bytes(data)
        with closing(mailbox.mbox(Path(folder, "box"))) as box:
            return [box.get_bytes(key, from_=True) for key in box.iterkeys()]


def parts(message: bytes) -> Iterator[list[Part]]:
    """Yield each part in all its forms, the richest first. A text often comes both as a page and plain."""
    import email.policy
    from email.parser import BytesParser

    if is_one(message):
        yield from _parts(BytesParser(policy=email.policy.default).parsebytes(message))
    else:
        yield [Part("", message)]


def _parts(message: "Message") -> Iterator[list[Part]]:
    for header, value in message.items():
        if header.lower() == "subject" or token.START in value.upper():
            yield [Part("", value.encode(errors="replace"), "utf-8")]
    if packing := message["Content-Transfer-Encoding"]:  # with a space after it, the library would not unpack
        message.replace_header("Content-Transfer-Encoding", packing.strip())
    payload = message.get_payload()
    if isinstance(payload, list):
        inner = [forms for each in payload if not isinstance(each, str) for forms in _parts(each)]
        if message.get_content_subtype() == "alternative":
            yield [forms[0] for forms in reversed(inner) if not forms[0].name]
            inner = [forms for forms in inner if forms[0].name]
        yield from inner
        for outside in message.preamble, message.epilogue:  # of mails that were joined end to end
            if outside and outside.strip():
                yield [Part("", outside.encode(errors="surrogateescape"))]
    elif isinstance(data := message.get_payload(decode=True), bytes):
        is_text = message.get_content_maintype() in ("text", "multipart")
        name = message.get_filename() or ("" if is_text else message.get_content_type())
        charset = message.get_content_charset() or ""
        is_page = message.get_content_subtype() == "html"
        is_damaged = any("Base64" in type(defect).__name__ for defect in message.defects)
        yield [Part(name, data, _SUPERSETS.get(charset, charset) or None, is_page, is_damaged)]
