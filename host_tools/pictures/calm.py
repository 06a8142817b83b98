"""The README's animation of Calm."""

import inspect

from marble.store.save import PATH, Save
from marblestick import staging
from marblestick.sim import Simulator, autopilot
from pictures.classic import FRAME_MS, film
from pictures.recording import save_gif

FIRST_MAZE = 2
_STEER = """
if pilot_maze != course.number:
    pilot, pilot_maze = Autopilot(course.arena, course.goal), course.number
stick.tilt(*[lean * 0.7 / 1024 for lean in pilot.lean(course.ball)])
"""


def main() -> None:
    save = Save()
    save.boot = save.home = "calm"
    save.calm_mazes = FIRST_MAZE
    with Simulator(staging.stage() | {PATH: save.encode()}) as sim:
        sim.boot()
        sim.run(3500)  # The hint about the menu goes.
        sim.exec(inspect.getsource(autopilot) + "course, pilot_maze = game.scene.run, -1")
        sim.each_frame(_STEER)
        frames = film(sim, FRAME_MS)
        while sim.eval("course.number") == FIRST_MAZE:
            frames += film(sim, FRAME_MS)
        frames += film(sim, 3000)
    save_gif(frames, "calm.gif", FRAME_MS)


if __name__ == "__main__":
    main()
