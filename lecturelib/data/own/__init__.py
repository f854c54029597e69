"""The reader's own tables and photographs: reading them, and finding what a lab can use."""
