"""An offer to play, while it waits or before it is accepted."""
