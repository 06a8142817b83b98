"""For `mip` and for freezing into a MicroPython image. Run `make build` first: it adds Bosch's IMU image."""

metadata(version="0.3.1", description="Drivers for the M5Stack StickS3.")

package("sticks3", base_path="../../build/stage")
