"""The lecture hall: a notebook's labs as live slides, served by Voilà."""

__all__: list[str] = []
