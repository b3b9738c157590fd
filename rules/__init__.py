"""The rules of every game, as pure functions of frozen states: no models and no requests."""
