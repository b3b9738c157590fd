"""The workshop: drafts of games, their versions, and the tables that play them."""
