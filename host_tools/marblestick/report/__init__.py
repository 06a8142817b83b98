"""From the files that a teacher has collected to one page of learning curves.

Data flows one way: `tables`, `reading` (with `cells` and `pasting`), `merging`, `learning`, and `page`
(with `charts`).
"""
