"""The kernels that read UTF-8 and unpack glyphs."""

from marble.display import text


def characters(random):
    codes = [32 + random.below(limit) for limit in (90, 0x700, 0xD000)] + [0x20000 + random.below(999)]
    written = "".join(chr(code) for code in codes)
    found, index = [], 0
    for code in codes:
        found.append(text.character_at(written, index))
        assert found[-1] == code << 3 | len(chr(code).encode())
        index += found[-1] & 7
    return found


def cell(random):
    cover = bytearray(30)
    text.unpack(bytes(48 + random.below(64) for _ in range(20)), random.below(10), 10, cover)
    assert set(cover) <= {0, 10, 21, 32}
    return cover
