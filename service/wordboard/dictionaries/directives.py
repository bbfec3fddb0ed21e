"""The lines at the top of a word list that say how to read it."""

RELEASE_1 = "@release-1"
# Ends every message about a list whose checksum is not the stored one.
RELEASE_1_ADVICE = (
    "If it was played with release 1 and the list's file is unchanged, "
    f"put the line {RELEASE_1} at the top of that file."
)
