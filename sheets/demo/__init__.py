"""The demo's tables, and the links that sign in to them."""
