"""The film and the stills of docs/screensaver.md, recorded from the simulated stick."""

import cmath

from PIL import Image

from marble.screensaver.space import CELL, QUARTER
from marblestick import staging
from marblestick.sim import Simulator
from pictures.recording import IMAGES, enlarged, in_one_palette, save_gif

FRAME_MS = 80
FILM_COLOURS = 48  # every pixel changes in every frame, so only this makes the file small
FILM_SEED = 100
PERFECT_SEED = 0
ISLAND_SEED = 3
WALK_SEED = 33
TRAP_SEED = 4
TRAP_EDITS = (11, 5), (8, 1), (15, 8), (18, 1), (21, 4), (17, 6)

_NAMES = """
import mazes
from marble.screensaver.round import *
from marble.screensaver.screens.loading import loader
from marble.screensaver.show import *
"""


class Stage:
    """A show that moves only when it is told to, so that every recording is the same."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        sim.boot()
        sim.exec(_NAMES)
        sim.exec("game.open_mode('screensaver'); saver = game.scene; saver.tick = lambda: step_ms")
        sim.exec("while loader.first_person is None: loader.step(game.screen)")

    def play(self, seed: int, has_island: bool = False, view: int = 0) -> None:
        self._sim.exec(
            f"saver.play_round(Round({seed}, {has_island})); show = saver.show; saver.view = {view}"
        )

    def walk_everywhere(self) -> None:
        """Take the rocks away, and move the smiley to the cell that the left hand comes to last."""
        self.still("show.phase == CARVED")
        self._sim.exec(
            "maze = show.round.maze; tour = mazes.WallFollower(maze, maze.start, 0, 0).walk()\n"
            "show.round.goal = max(tour, key=tour.index); show.rocks.clear()"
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
        self._sim.frames(3)
        return self._sim.screen()

    def steer(self, until: str) -> Image.Image:
        """Tilt towards the next cell on the shortest way, as a simulated player."""
        sim = self._sim
        sim.exec("step_ms = 40; maze = show.round.maze")
        while not sim.eval(until):
            cell = sim.eval("mazes.shortest_route(maze, show.cell, show.round.goal)[:2][-1]")
            x, y, angle, width = sim.eval("show.camera.x, show.camera.y, show.camera.angle, maze.width")
            target = complex(cell % width, cell // width) * CELL / 2
            turn = cmath.phase((target - complex(x, y)) / 1j ** (angle / QUARTER))
            right = max(-0.35, min(0.35, turn / 2)) * (-1 if sim.eval("show.upside_down") else 1)
            sim.tilt(right, -0.35 * max(0, 1 - abs(turn)))
            sim.frames(1)
        sim.tilt(0, 0)
        sim.frames(1)
        return sim.screen()

    def trap(self) -> tuple[Image.Image, Image.Image]:
        """Return a maze that has been edited, and the end of its run."""
        sim = self._sim
        sim.exec(f"saver.menu_entries()[0].choose(); game.scene.play_round(Round({TRAP_SEED}, False))")
        sim.exec("trap = game.scene.trap; game.resume()")
        for tile in TRAP_EDITS:
            sim.exec(f"trap.point_at{tile}; trap.edit()")
        sim.frames(2)
        edited = sim.screen()
        for _ in range(5):
            sim.click("B")
        sim.frames(10_000, until="trap.ending()")
        return edited, sim.screen()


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
        few_colours = in_one_palette(frames, FILM_COLOURS, sample=frames)
        save_gif([frame.convert("RGB") for frame in few_colours], "screensaver.gif", FRAME_MS)

        stage.play(FILM_SEED)
        save_row("round", stage.still("show.clock_ms > 3300"), stage.still("show.phase == TOUCHING"))
        stage.play(PERFECT_SEED, view=2)
        stage.walk_everywhere()
        save_row("perfect", stage.still("show.clock_ms > 50_000"), stage.still("show.phase == ARRIVED"))
        stage.play(ISLAND_SEED, has_island=True, view=2)
        save_row("island", stage.still("show.phase == NOTICING"), stage.still("show.phase == ARRIVED"))
        stage.play(WALK_SEED)
        stage.still("show.phase == WALKING")
        save_row("walk", stage.steer("show.moves == 16"), stage.steer("game.scene is not saver"))
        save_row("trap", *stage.trap())


if __name__ == "__main__":
    main()
