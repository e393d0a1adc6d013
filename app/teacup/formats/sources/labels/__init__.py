"""How a table becomes `Label`s. `tables.py` takes the steps in order."""
