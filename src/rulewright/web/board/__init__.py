"""The parts of a live fight that every role's page is made of. Their look is in static/board.css.

Each takes only view data and callbacks, and sends the browser only what it draws. Call its `show`
after each change. A part that is given no callback draws nothing to click.
"""
