"""The templates in web/report, and the words that they may use."""

from functools import cache
from typing import Any

import jinja2

from wordboard.resources import WEB
from wordboard.tournament.results import wording


def render_page(name: str, **values: Any) -> bytes:
    return _templates().get_template(f"report/{name}").render(values).encode()


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {
        "event": wording.describe_event,
        "interval": wording.describe_interval,
        "marks": wording.describe_marks,
        "mean": "{:,.1f}".format,
        "number": "{:,.0f}".format,
        "of": wording.count,
        "outcome": wording.OUTCOME_WORDS.get,
        "outcomes": wording.describe_outcomes,
        "place": wording.describe_place,
        "verdict": wording.describe_gap,
    }
    templates.globals["source"] = lambda name: (WEB / name).read_text("utf-8")
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates
