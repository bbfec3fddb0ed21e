"""What the service says about its games and dictionaries."""

from wordboard.core.dictionary import Dictionary
from wordboard.games import GAMES
from wordboard.wire.parsing import Json
from wordboard.wire.schemas import NOTATIONS


def describe_games() -> list[Json]:
    return [
        {"id": name, "rules": game.rules, "default_dictionary": game.default_dictionary}
        | NOTATIONS[name].description
        for name, game in GAMES.items()
    ]


def describe_dictionary(dictionary: Dictionary) -> Json:
    return {
        "id": dictionary.id,
        "word_count": len(dictionary.words),
        "alphabet": dictionary.alphabet,
        "sha256": dictionary.sha256,
        "source": dictionary.source,
        "licence": dictionary.licence,
    }
