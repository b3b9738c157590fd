"""What every layer uses. It imports none of them."""
