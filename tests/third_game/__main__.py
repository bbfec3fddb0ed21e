"""The `wordboard` command, with the toy game registered."""

from wordboard.cli import main

main()
