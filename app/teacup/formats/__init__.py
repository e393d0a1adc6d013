"""The files that Teacup reads and writes, one module for each format."""
