"""The README's animation and the picture of the screens in docs/playing.md."""

import inspect

from PIL import Image

from marble.store.save import PATH, Save
from marblestick import staging
from marblestick.sim import Simulator, autopilot
from pictures.recording import IMAGES, enlarged, save_gif

FRAME_MS = 40
MAZE_NUMBER = 45


def film(sim: Simulator, duration_ms: int) -> list[Image.Image]:
    frames = []
    for _ in range(duration_ms // FRAME_MS):
        sim.frames(FRAME_MS // 8)
        frames.append(sim.screen())
    return frames


def race(sim: Simulator, strength: float) -> list[Image.Image]:
    """Let the autopilot roll to the goal. A weaker tilt makes it slower."""
    sim.exec("run = game.scene.run; pilot = Autopilot(run.arena, run.goal)")
    sim.each_frame(f"stick.tilt(*[lean * {strength} / 1024 for lean in pilot.lean(run.ball)])")
    frames = []
    while not sim.eval("run.finished"):
        frames += film(sim, FRAME_MS)
    sim.each_frame("stick.tilt(0, 0)")
    return frames + film(sim, 2600)


def main() -> None:
    save = Save()
    save.mazes, save.maze_number = "number", MAZE_NUMBER
    with Simulator(staging.stage() | {PATH: save.encode()}, usb_mv=0, battery_mv=4100) as sim:
        sim.boot()
        sim.exec(inspect.getsource(autopilot))
        race(sim, 0.62)
        sim.click("A")
        frames = film(sim, 600) + race(sim, 0.75)
        save_gif(frames, "classic.gif", FRAME_MS)

        screens = [frames[len(frames) // 2], frames[-1]]
        sim.hold("A")
        screens.append(sim.screen())
        sim.hold("B")
        sim.click("A")
        screens.append(sim.screen())
    sheet = Image.new("RGBA", (2 * 244 - 4, 2 * 139 - 4))
    for index, screen in enumerate(screens):
        sheet.paste(screen, (index % 2 * 244, index // 2 * 139))
    enlarged(sheet).save(IMAGES / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
