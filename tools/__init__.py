"""Scripts for those who work on lecturelib. They are not installed."""
