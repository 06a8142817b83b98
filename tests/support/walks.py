"""Walks through a maze, as a lost player might make them."""


def wander(chance, maze, cell, moves):
    """Return the cells of a random walk that seldom turns back where it could go on."""
    walk = [cell]
    for _ in range(moves):
        ways = [walk[-1] + 2 * step for step in maze.steps if maze.can_go(walk[-1], step)]
        onward = [way for way in ways if [way] != walk[-2:-1]]
        walk.append(chance.choice(onward if onward and chance.random() < 0.95 else ways))
    return walk
