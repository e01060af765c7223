"""A live fight: commands, questions, undo and the save file. It knows no system."""
