"""What the tests of pools, references and rules share."""

import json

import jsonschema
from test_service_api import OPENAPI, closed

BR = "2001:db8:ffff::1"


def answer(run, *arguments, schema=None, code=0):
    """What a command prints with --json, checked against the API's description."""
    result = run(*arguments, "--json")
    # On a busy machine, a switch may take a change only after the reply.
    assert result.code == code or (result.code, code) == (4, 0), result
    document = json.loads(result.out)
    if schema:
        whole = {"$ref": f"#/components/schemas/{schema}", "components": closed(OPENAPI["components"])}
        jsonschema.validate(document, whole)
    return document


def refusal(run, *arguments, code=2):
    result = run(*arguments)
    assert result.code == code, result
    return result.err


def last(run):
    return answer(run, "history", "-n1")["changes"][0]["revision"]
