"""The film and the stills of docs/screensaver.md, recorded from the simulated stick."""

from PIL import Image

from marblestick import staging
from marblestick.sim import Simulator
from pictures.recording import IMAGES, enlarged, save_gif

FRAME_MS = 80
FILM_COLOURS = 48
FILM_SEED = 100
PERFECT_SEED = 0
ISLAND_SEED = 3


class Stage:
    """A show that moves only when it is told to, so that every recording is the same."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        sim.boot()
        sim.exec("from marble.screensaver.round import *; from marble.screensaver.show import *")
        sim.exec("game.open_mode('screensaver'); saver = game.scene; saver._tick = lambda: step_ms")

    def play(self, seed: int, has_island: bool = False, view: int = 0) -> None:
        self._sim.exec(
            f"saver.play_round(Round({seed}, {has_island})); show = saver.show; saver.view = {view}"
        )

    def walk_everywhere(self) -> None:
        """Take the rocks away, and move the smiley to the cell that the left hand comes to last."""
        self.still("show.phase == CARVED")
        self._sim.exec(
            "maze = show.round.maze; cells = [cell for row in maze.cell_rows() for cell in row]\n"
            "show.round.goal = max(cells, key=lambda cell: len(walk(maze, cell, [])))\n"
            "show.round.moves = walk(maze, show.round.goal, []); show.rocks.clear()"
        )

    def film(self, until: str, step_ms: int) -> list[Image.Image]:
        self._sim.exec(f"step_ms = {step_ms}")
        frames = []
        while not self._sim.eval(until):
            self._sim.frames(1)
            frames.append(self._sim.screen())
        return frames

    def still(self, when: str) -> Image.Image:
        self._sim.exec(f"step_ms = 0\nwhile not ({when}): show.advance(10)")
        self._sim.frames(2)
        return self._sim.screen()


def posterised(frames: list[Image.Image]) -> list[Image.Image]:
    """Reduce the colours. Every pixel changes in every frame, so nothing else makes the file small."""
    strip = Image.new("RGB", (240, 135 * len(frames)))
    for index, frame in enumerate(frames):
        strip.paste(frame, (0, 135 * index))
    palette = strip.quantize(FILM_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE).convert("RGB") for frame in frames]


def save_row(name: str, *stills: Image.Image) -> None:
    row = Image.new("RGB", (244 * len(stills) - 4, 135), "white")
    for index, still in enumerate(stills):
        row.paste(still, (244 * index, 0))
    enlarged(row).save(IMAGES / f"screensaver-{name}.png", optimize=True)


def main() -> None:
    with Simulator(staging.stage()) as sim:
        stage = Stage(sim)
        stage.play(FILM_SEED)
        frames = stage.film("show.phase == RISING", 200)
        frames += stage.film("show.phase == SINKING and show.standing() < 100", 110)
        save_gif([enlarged(frame) for frame in posterised(frames)], IMAGES / "screensaver.gif", FRAME_MS)

        stage.play(FILM_SEED)
        save_row("round", stage.still("len(show.carved) == 45"), stage.still("show.phase == TOUCHING"))
        stage.play(PERFECT_SEED, view=2)
        stage.walk_everywhere()
        save_row("perfect", stage.still("show.moves_done == 40"), stage.still("show.phase == ARRIVED"))
        stage.play(ISLAND_SEED, has_island=True, view=2)
        save_row("island", stage.still("show.phase == NOTICING"), stage.still("show.phase == ARRIVED"))


if __name__ == "__main__":
    main()
