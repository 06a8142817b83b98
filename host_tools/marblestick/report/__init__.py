"""Lab's lessons and reports. All of it is pure Python on names and bytes, so it also runs in a browser.

Before a lesson: `lesson`, and `worksheet` with its `questions`. After it, data flows one way:

1. `collection` reads files, and `merging` counts each trial once.
2. `learning` sorts the trials into classes and students.
3. `findings` gives each class a verdict, with the tests in `intervals` and `bounds`.
4. `answers` puts that into words, and `page` adds `medians`, `routes` and the `register`. Or `exports` writes
   the results for other programs.
"""
