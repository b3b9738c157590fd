"""S.O.S., powered by the Apocalypse."""
