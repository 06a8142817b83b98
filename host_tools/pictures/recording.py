"""Saving what the simulator shows as pictures for the docs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

Frames = Sequence[Image.Image]

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def enlarged(image: Image.Image, times: int = 2) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def save_png(image: Image.Image, name: str) -> None:
    """Save the image in 256 colours."""
    small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    small.save(IMAGES / name, optimize=True)


def save_gif(frames: Frames, name: str, frame_ms: int) -> None:
    """Save the frames, enlarged."""
    large = [enlarged(frame) for frame in frames]
    first, *rest = in_one_palette(large, 255, sample=large[:: max(1, len(large) // 40)])
    first.save(IMAGES / name, save_all=True, append_images=rest, duration=frame_ms, loop=0, optimize=True)


def in_one_palette(frames: Frames, colours: int, sample: Frames) -> Frames:
    """Give all frames the sample's colours, with no dithering, so that what stands still costs nothing."""
    strip = Image.fromarray(np.vstack([np.asarray(frame) for frame in sample]))
    palette = strip.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
