"""Labels, arrows, stops and pastes. They are a LifeViewer script in a world's comments.

So whatever keeps a world keeps its notes, and a command that means nothing here stays as it was.
In a world, positions and generations are the board's own. docs/notes.md says how files differ.
"""
