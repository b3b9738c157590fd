"""Real servers on loopback, for the deployment tests, `scripts/crash` and `scripts/bench`."""
