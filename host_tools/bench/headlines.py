"""The figures that the benchmark's table opens with."""

from dataclasses import replace

from bench.table import Row

Sections = list[tuple[str, list[Row]]]

# Each gives how a suite's title begins, how its row's name begins, and the name at the top of the page.
HEADLINES = (
    ("Start-up", "`main.py` to first picture", "`main.py` to first picture"),
    ("Start-up", "`main.py` to playable", "`main.py` to playable"),
    ("Start-up", "Open Journey", "Open Journey for the first time"),
    ("Classic", "Sense, step, draw", "Classic: frame rate"),
    ("Classic", "Tilt to pixels", "Classic: tilt to pixels sent, 99th percentile"),
    ("Classic", "Processor halted, the ball", "Classic: processor halted, the ball always moving"),
    ("Classic", "Sound gaps in play", "Classic: sound gaps in play"),
    ("Journey", "Processor halted", "Journey: processor halted, with ghost and music"),
    ("Lab", "Scrolling: frames", "Lab: scrolling"),
    ("Lab", "Trial 10,000: storing", "Lab: storing trial 10,000"),
    ("3D maze", "Walking in first person", "3D maze: walking in first person"),
    ("3D maze", "Longest frame while anything", "3D maze: longest frame while anything moves"),
)


def with_headlines_first(sections: Sections) -> Sections:
    """Move those rows into a section of their own."""
    rest = [(title, list(rows)) for title, rows in sections]
    headlines = []
    for suite, beginning, name in HEADLINES:
        for title, rows in rest:
            row = next((row for row in rows if row.name.startswith(beginning)), None)
            if row and title.startswith(suite):
                rows.remove(row)
                headlines.append(replace(row, name=name))
    return [("What matters most, estimated on the stick", headlines), *rest] if headlines else rest
