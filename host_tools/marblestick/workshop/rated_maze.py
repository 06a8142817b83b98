"""A maze with what is known about it."""

from dataclasses import dataclass

from mazes import Maze, Measures

GRADES = ("easy", "medium", "hard")
MEDIUM_FROM = 70
HARD_FROM = 95


@dataclass(frozen=True)
class Recipe:
    """With the size, all that `mazes.generate` needs to make the maze again."""

    algorithm: str
    seed: int
    loops: int = 0


class RatedMaze:
    def __init__(self, maze: Maze, number: int, recipe: Recipe | None = None) -> None:
        self.maze = maze
        self.number = number  # its place in its file or batch, from 1
        self.recipe = recipe
        self.measures = Measures(maze)

    @property
    def grade(self) -> int:
        """An index into GRADES. It means something only at the standard size."""
        return (self.measures.difficulty >= MEDIUM_FROM) + (self.measures.difficulty >= HARD_FROM)

    @property
    def title(self) -> str:
        return f"Maze {self.number}"

    @property
    def origin(self) -> str:
        """Such as "15x27, prim, seed 7, 3 loops"."""
        parts = [f"{self.maze.width}x{self.maze.height}"]
        if self.recipe:
            parts += [self.recipe.algorithm, f"seed {self.recipe.seed}"]
            if self.recipe.loops:
                parts.append(counted(self.recipe.loops, "loop"))
        return ", ".join(parts)

    @property
    def rating(self) -> str:
        """Such as "difficulty 81 (medium)"."""
        grade = f" ({GRADES[self.grade]})" if self.maze.is_standard else ""
        return f"difficulty {self.measures.difficulty}{grade}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
