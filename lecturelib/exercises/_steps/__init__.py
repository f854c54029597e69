"""The steps of each notebook's "Build it"."""
