"""What the names of a source's folders and files mean."""
