"""The game in plain words, for people and language models."""

INSTRUCTIONS = (
    "Aim: make words and submit them, for the highest score. A word is 3 or more letters in a straight line, "
    "read across or down. The game ends when the board is full and no word can be made."
    "\n\n"
    "Moves: each takes a turn. Move a letter to any cell that it can reach by steps up, down, left or right "
    "over empty cells; if a letter is there, the two swap. Words that you make are marked. A move that makes "
    "no new word brings new letters: 3 at first, and more as your score grows. Mark a letter to claim a word "
    "that new letters formed by chance. Submit to score the marked words and clear them. Each submit allows "
    "one Scramble, which rearranges all the letters."
    "\n\n"
    "Scoring: only submitted words score. Words of 3, 4, 5, 6 and 7 letters are worth 2, 3, 5, 8 and 13, "
    "and so on up to 233 for 13 letters. A submit scores the sum of the marked words, times the number of "
    "words plus crossings (letters shared by two words), so many words at once are worth far more. "
    "If new letters find no room, the marked words are submitted for you."
)
