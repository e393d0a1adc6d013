"""Outside bytes in, clean photos out."""
