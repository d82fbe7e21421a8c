"""The track editor: a page in the browser, and the server and geometry behind it.

The page only draws what `scene` sends it and reports gestures. `edits` turns a gesture into a new
track, `rewriting` into the fewest changed lines, and `session` keeps the file and its history.
"""
