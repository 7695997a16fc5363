"""What the page can ask for. The op `files.load` is the method `load` of `Ops` in `files.py`.

A request's fields are the method's arguments, and `data` is the bytes sent with it. A method that
takes long is a generator, which the session runs in slices. In a result, `bytes` travels as such.
"""
