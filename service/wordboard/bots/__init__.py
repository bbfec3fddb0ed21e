"""The bot's side of the protocol."""
