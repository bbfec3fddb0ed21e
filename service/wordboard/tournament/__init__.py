"""The referee: plays bots on the same deals, keeps every game, and ranks them."""
