"""The tests' way into the running game, so that only this module knows its insides.

Each function takes a simulator, the benchmark's rig or a browser tab. Entries are named by id.
"""

from marble.rules.physics import PIXEL


def scene_name(sim):
    return sim.eval("type(game.scene).__name__")


def scene(sim, *names):
    """Return these attributes of the scene that is shown, or the one if one is named."""
    return _read(sim, "game.scene", names)


def mode_name(sim):
    """Return the name of the package that the shown scene belongs to."""
    return sim.eval("type(game.scene).__module__").split(".")[1]


def run(sim, *names):
    """Return attributes of the run that is being played, also under a menu."""
    return _read(sim, "game.playing.run", names)


def save(sim, *names):
    """Return attributes of the save in memory, which may not be written yet."""
    return _read(sim, "game.save", names)


def _read(sim, owner, names):
    return sim.eval(", ".join(f"{owner}.{name}" for name in names))


def time_ms(sim):
    return run(sim, "time_ms")


def ball_px(sim):
    return [part / PIXEL for part in run(sim, "ball.x", "ball.y")]


def lean(sim):
    return sim.eval("game.tilt.x, game.tilt.y")


def light_side(sim):
    return sim.eval("game.tilt.side")


def material(sim):
    return sim.eval("game.preferences.material()")


def is_muted(sim):
    return sim.eval("game.preferences.muted")


def is_rolling(sim):
    return sim.eval("hasattr(game.scene, 'run')")


def notice(sim):
    """Return the status bar's notice, in English."""
    return sim.eval("game.bar.notice")


def faults(sim):
    return sim.eval("game.faults")


def worst_frame_ms(sim):
    return sim.eval("game.pacer.worst_frame_us") / 1000


def next_aim(sim):
    """Return the line of Journey's result screen that names the next medal."""
    sim.exec("from marble.journey.screens.summary import next_aim")
    return sim.eval("next_aim(game.save, game.scene._listing)")


def new_ball(sim):
    """Return the material that Journey's screen for a new ball shows."""
    return scene(sim, "_material")


def entries(sim):
    return sim.eval("[entry.id for entry in game.scene.entries()]")


def values(sim):
    return sim.eval("[entry.value for entry in game.scene.entries()]")


def choose(sim, *path):
    """Step to each entry of the list on the screen with B, and choose it with A."""
    for id in path:
        ids = entries(sim)
        for _ in range((ids.index(id) - scene(sim, "index")) % len(ids)):
            sim.click("B")
        sim.click("A")


def open_from_menu(sim, *path):
    sim.hold("A")
    choose(sim, *path)


# Short cuts, for what would take a player long.


def jump_to(sim, *path):
    """Do what `open_from_menu` does, without the buttons."""
    sim.exec("game.open_menu()")
    for id in path:
        pick(sim, id)
        sim.frames(3)


def pick(sim, id):
    """Do what `choose` does, without the buttons."""
    sim.exec(f"[entry for entry in game.scene.entries() if entry.id == {id!r}][0].choose()")


def open_mode(sim, id):
    sim.exec(f"game.open_mode({id!r})")


def change(sim, **fields):
    for name, value in fields.items():
        sim.exec(f"game.change({name!r}, {value!r})")


def change_unsaved(sim, **fields):
    """Change fields of the save without asking for a write."""
    for name, value in fields.items():
        sim.exec(f"game.save.{name} = {value!r}")


def place_ball(sim, cell):
    sim.exec(f"game.playing.run.ball.place({cell})")


def set_time(sim, time_ms):
    sim.exec(f"game.playing.run.time_ms = {time_ms}")


def set_ball(sim, **fields):
    for name, value in fields.items():
        sim.exec(f"game.playing.run.ball.{name} = {value!r}")


def restart(sim):
    sim.exec("game.scene.restart(); game.pacer.restart()")


def leave_alone(sim, duration_ms):
    sim.exec(f"game.idle.time_ms += {duration_ms}")


def skip_sleeps(sim):
    sim.exec("game.pacer.sleep = lambda duration_ms: None")


def clear_notice(sim):
    sim.exec("game.bar.notify('')")


def end_celebration(sim):
    sim.exec("game.scene._shown_ms = 9000; game.screen.sprites.clear()")


def replace_step(sim, statement="pass"):
    sim.exec(f"def step(): {statement}\ngame.scene.step = step")


def replace_frame(sim, statement):
    sim.exec(f"def frame(): {statement}\ngame.frame = frame")


def knock_in_every_frame(sim, impact, over):
    """Start a knock and the tune `over` anew before each frame, even if a louder knock still rings."""
    sim.each_frame(f"game.sound._knock.amplitude = 0; game.sound.knock({impact}); game.sound.play({over})")


def loudest_tick(sim, floor):
    """Return the rolling sound's peak, for a very fast ball that crosses a seam in every batch."""
    sim.exec(f"""
rolling, ball, peaks = game.sound._rolling, game.scene.ball, []
rolling.floor, ball.speed_x = {floor}, 40000
for ball.cell in range(12):
    ball.x += 1
    rolling.listen()
    peaks.append(rolling._before)
""")
    return sim.eval("max(peaks)")


def repainted(sim):
    """Return the screen, after the scene has drawn all of itself again."""
    sim.exec("game.show(game.scene)")
    sim.frames(1)
    return sim.screen()


def drawn_again(sim):
    """Do what `repainted` does without a step, for a scene whose ball is moving."""
    sim.exec("game.show(game.scene); game.scene.frame(); game.screen.update(); game.sound.feed()")
    return sim.screen()


def redraw_in(sim, language):
    """Draw the scene again in that language, without a step."""
    sim.exec(f"__import__('marble.text.languages', None, None, ['choose']).choose({language!r})")
    change_unsaved(sim, language=language)
    sim.exec("game.show(game.scene); game.scene.frame(); game._send_all()")


def name_inside(sim, **names):
    """Name objects for code that runs inside: `name_inside(sim, steered="scene.run")`."""
    for name, path in names.items():
        sim.exec(f"{name} = game.{path}")


def name_3d_view(sim):
    """Name the ray caster's `view` inside, once `support.screensaver` has named the `loader`."""
    sim.exec("view = loader.first_person._view")


def break_3d_view(sim):
    """Make the ray caster raise ZeroDivisionError in the middle of a picture."""
    name_3d_view(sim)
    sim.exec("view._paint_maze = lambda band: 1 // 0")


def key(sim, name):
    sim.exec(f"from marble.ui import pointer; pointer.key(game, {name!r})")
    sim.frames(1)


def tap(sim, x, y):
    sim.exec(f"from marble.ui import pointer; tapped = pointer.tap(game, {x}, {y})")
    sim.frames(1)
    return sim.eval("tapped")


def scroll(sim, by):
    sim.exec(f"from marble.ui import pointer; pointer.scroll(game, {by})")
    sim.frames(1)
