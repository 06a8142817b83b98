"""How the interpreter reaches the chip models, which run on CPython.

Calls made during play must not allocate, so each is a record of words in memory that both processes map.
The buffers that they pass are appended to a file. Records queue up until one needs an answer; the
interpreter then sends an empty line on a socket and waits for a byte. Everything else is a line of JSON.
"""

# Words of the shared memory. QEMU's plugin adds instructions to the first two.
QUEUED = 2
RESULT = 3
ERROR = 4  # an errno, HALTED or 0
RECORDS = 8

HALTED = -1

# A record holds the instructions and the heap's microseconds since the last, the call and three arguments.
RECORD_WORDS = 6
MOST_RECORDS = 680
SHARED_BYTES = 16384

# Each call's arguments: "i" is an integer, "b" a buffer, and "B" a buffer to fill.
CALLS = (
    ("pin_write", "ii"),
    ("pin_read", "i"),
    ("pwm_set", "iii"),
    ("spi_write", "b"),
    ("i2c_init", "iii"),
    ("i2c_read", "iiB"),
    ("i2c_write", "ib"),
    ("i2s_write", "bii"),
    ("ticks_ms", ""),
    ("ticks_us", ""),
    ("sleep_us", "i"),
    ("set_speed", "i"),
    ("start_timer", "i"),
    ("poll_wait", "i"),
    ("collect", "i"),
    ("erase_block", "i"),
    ("read_block", "iBi"),
    ("write_block", "ibi"),
    ("mark", "ii"),
    ("report", "ii"),
    ("catch_up", ""),
    ("begin_frame", "ii"),
    ("end_frame", "iii"),
)
