"""Timings, each beside its best alternative in the same run. See docs/performance.md."""
