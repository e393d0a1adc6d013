"""The tables, grouped by what they hold."""
