"""Lab's lessons and reports. All of it is pure Python on names and bytes, so it also runs in a browser.

Before a lesson: `lesson` and `worksheet`. After it, data flows one way: `collection` (with `tables`,
`workbooks`, `reading`, `cells`, `tokens` and `merging`), `learning`, `findings` (with `intervals`), and then
`page` (with `answers`, `charts`, `pictures` and `register`) or `exports`.
"""
