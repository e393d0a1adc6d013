"""The Photos tab, and the ways to add photos."""
