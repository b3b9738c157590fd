"""The catalogue, the rulings and the help pages."""
