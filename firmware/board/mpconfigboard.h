// mpconfigboard.cmake gives the board its name. The pins are those of the StickS3's own I2C bus.
#define MICROPY_HW_MCU_NAME "ESP32S3"
#define MICROPY_HW_I2C0_SCL (48)
#define MICROPY_HW_I2C0_SDA (47)
