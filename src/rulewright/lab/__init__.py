"""The balance lab: a designer's questions, answered from many fights and with error bars."""
