"""The sheet that a table shares: its pot, its atouts and faiblesses, and their effects."""
