"""Saving what the simulator shows as pictures for the docs."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def enlarged(image: Image.Image, times: int = 2) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def save_gif(frames: Sequence[Image.Image], path: Path, frame_ms: int) -> None:
    """All frames share one palette and have no dithering, so that what stands still costs nothing."""
    sample = frames[:: max(1, len(frames) // 40)]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(sample)))
    for index, frame in enumerate(sample):
        strip.paste(frame, (0, index * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=frame_ms, loop=0, optimize=True)
