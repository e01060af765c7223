"""The server imports each module or package in here, which declares its pages with `frame.page`.

That is part of starting up, so whatever is slow to import waits until a page is built.
"""
