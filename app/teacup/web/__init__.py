"""Routes, one module for each page: they parse a form, call `lab`, and render."""
