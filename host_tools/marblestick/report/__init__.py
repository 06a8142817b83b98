"""From the files that a teacher has collected to one page of learning curves.

Data flows one way: `tables`, `reading` (with `cells`), `merging`, `learning`, then `page` (with `charts`).
"""
