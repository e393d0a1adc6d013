"""The Train and Test & export tabs."""
