"""`scripts/crash`: SIGKILL during a burst of actions."""
