"""The manifest for `mip`, and for freezing into a MicroPython image."""

metadata(version="0.3.1", description="Grid mazes: ten generators, solvers and measures.")

package("mazes", base_path="..")
