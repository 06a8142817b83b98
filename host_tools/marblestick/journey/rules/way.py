"""Whether there is a way from the start to the goal. Where skill might find one, the answer is yes."""

from marble.journey.elements.barrier import Barrier
from marble.journey.elements.checkpoint import Checkpoint
from marble.journey.elements.hole import Hole
from marble.journey.elements.lock import Key
from marble.journey.elements.switch import Switch
from marble.rules.arena import WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.journey.level_run import LevelRun


def exists(run: "LevelRun") -> bool:
    """Spread from the start, and through each gate or door once all that opens it has been reached.

    A hole bars the way only between two walls, where no ball can skim it. Even there the ball can touch a
    checkpoint on the far side, fall, and go on from that.
    """
    tiles, width = run.level.content, run.level.width
    bits = {thing.tile: thing.bit for thing in run.elements if isinstance(thing, (Key, Switch))}
    needs = {thing.tile: thing.keys for thing in run.elements if isinstance(thing, Barrier)}
    flags = {thing.tile for thing in run.elements if isinstance(thing, Checkpoint)}
    traps = {
        hole.tile
        for hole in run.elements
        if isinstance(hole, Hole)
        and any(tiles[hole.tile - step] == WALL == tiles[hole.tile + step] for step in (1, width))
    }
    reached, waiting, held = {run.start}, [run.start], 0
    barred: list[int] = []  # cells to look at again when more is held
    while waiting:
        cell = waiting.pop()
        if bits.get(cell, 0) & ~held:
            held |= bits[cell]
            waiting += set(barred)
            barred = []
        for step in run.level.steps:
            beyond = cell + 2 * step
            if tiles[cell + step] == WALL or beyond in reached or (cell in traps and beyond not in flags):
                continue
            if needs.get(cell + step, 0) & ~held:
                barred.append(cell)
            else:
                reached.add(beyond)
                waiting.append(beyond)
    return run.goal in reached
