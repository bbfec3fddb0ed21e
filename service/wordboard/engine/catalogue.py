"""What the service says about its games and dictionaries."""

from wordboard.core.dictionary import Dictionary
from wordboard.engine.registry import GAMES
from wordboard.wire.parsing import Json


def describe_games() -> list[Json]:
    return [
        {"id": name, "rules": rules, "default_dictionary": each.kind.default_dictionary}
        | each.notation.description
        | {"instructions": each.kind.instructions}
        for name, editions in GAMES.items()
        for rules, each in editions.items()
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
