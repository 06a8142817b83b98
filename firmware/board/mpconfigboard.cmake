# This board is MicroPython's ESP32_GENERIC_S3 with octal PSRAM, and with room for the frozen game.
set(GENERIC_S3 ${CMAKE_SOURCE_DIR}/boards/ESP32_GENERIC_S3)
include(${GENERIC_S3}/mpconfigboard.cmake)
include(${GENERIC_S3}/mpconfigvariant_SPIRAM_OCT.cmake)

# ESP-IDF looks for a relative name in MicroPython's folder, so the table needs its full path.
file(WRITE ${CMAKE_BINARY_DIR}/sdkconfig.partitions
    "\nCONFIG_PARTITION_TABLE_CUSTOM_FILENAME=\"${MICROPY_BOARD_DIR}/partitions.csv\"\n"
)
list(APPEND SDKCONFIG_DEFAULTS ${CMAKE_BINARY_DIR}/sdkconfig.partitions)

set(MICROPY_FROZEN_MANIFEST ${MICROPY_BOARD_DIR}/../manifest.py)
