"""An HTTP client that holds every answer of a documented path to openapi.yaml."""

import json
from functools import cache

import requests
import yaml
from jsonschema_rs import Draft202012Validator
from prometheus_client.parser import text_string_to_metric_families

from ops.processes import ROOT

CONTRACT = json.loads(json.dumps(yaml.safe_load((ROOT / "openapi.yaml").read_text("utf-8"))))
POSTS = {path: item["post"] for path, item in CONTRACT["paths"].items() if "post" in item}


def resolve(node):
    while "$ref" in node:
        path, node = node["$ref"].split("/")[1:], CONTRACT
        for key in path:
            node = node[key]
    return node


def example(holder):
    """The example of a request body or of its answer."""
    return resolve(holder["content"]["application/json"]["examples"]["demo"])["value"]


@cache
def validator(schema_name):
    return Draft202012Validator(
        {"$ref": f"#/components/schemas/{schema_name}", "components": CONTRACT["components"]}
    )


def schema_name(holder):
    """The name of the schema of a request body or a response."""
    (media,) = resolve(holder)["content"].values()
    return media["schema"]["$ref"].rsplit("/", 1)[1]


def problem_of(answer, status):
    assert answer.status_code == status, answer.text[:500]
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    problem = answer.json()
    validator("Problem").validate(problem)
    assert problem["status"] == status
    return problem


class Client:
    def __init__(self, url):
        self.url = url

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=30, **options)

    def send(self, game, call, body, **options):
        """The raw answer. A dict or list is sent as JSON, anything else as it is."""
        data = json.dumps(body) if isinstance(body, dict | list) else body
        return requests.post(f"{self.url}/v1/{game}/{call}", data, timeout=60, **options)

    def call(self, game, call, /, **body):
        answer = self.send(game, call, body)
        assert answer.status_code == 200, answer.text
        documented = CONTRACT["paths"][f"/v1/{game}/{call}"]["post"]["responses"]["200"]
        validator(schema_name(documented)).validate(answer.json())
        return answer.json()

    def problem(self, game, call, body, status):
        return problem_of(self.send(game, call, body), status)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return sum(
            each.value for each in samples if each.name == name and labels.items() <= each.labels.items()
        )
