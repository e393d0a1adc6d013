"""Slow work: it shows progress, can be cancelled, and runs again after a crash."""
