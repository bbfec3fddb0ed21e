"""The game in plain words, for people and language models."""

INSTRUCTIONS = (
    "Aim: make all 18 lettered beads part of words at the same time, in as few turns as you can. "
    "That ends the game. A word is a path of 4 or more beads in which every step goes right or down. "
    "Words may bend, share beads and contain each other."
    "\n\n"
    "Moves: one cell is vacant. Each turn, step one bead into it from a cell next to it, diagonals included."
    "\n\n"
    "Scoring: each letter of each word on the board is worth a point. The score is those points divided by "
    "the turns played, times 1,000, so it can fall. A finished board is rated with one letter of EXCELSIOR "
    "for each 100 of its score. In a tournament, an unfinished game counts 0."
)
