"""The JSON Schema of certificates. Run this file to rewrite docs/certificate.schema.json."""

import json
from pathlib import Path

import msgspec

from cgtproof.kernel.certificate import VERSION, Certificate
from cgtproof.kernel.encoding import FORMAT, NUMERAL
from cgtproof.kernel.rewrites import GridRules
from cgtproof.kernel.terms import RELATIONS, SIGNATURES, VARIADIC

PATH = Path(__file__).parents[2] / "docs" / "certificate.schema.json"
TERM = {"$ref": "#/$defs/Term"}


def _term():
    def array(*heads, rest=TERM):
        return {"type": "array", "prefixItems": heads, "minItems": len(heads), "items": rest}

    name, sorts = {"type": "string"}, ["int", "number", "game"]
    return {
        "description": "An index into `terms`, a number, or an operator with its arguments.",
        "anyOf": [
            {"type": "integer", "minimum": 0},
            {"type": "string", "pattern": NUMERAL},
            array({"const": "variable"}, name, {"enum": sorts}, rest=False),
            array({"const": "call"}, name, {"enum": [*sorts, "claim"]}),
            array({"const": "ruleset"}, {"$ref": "#/$defs/GridRules"}, rest=False),
            array({"const": "board"}, TERM, name, rest=False),
            array({"const": "word"}, TERM, name),
            array({"enum": sorted([*SIGNATURES, *VARIADIC, *RELATIONS, "if", "list"])}),
        ],
    }


def schema():
    parts = msgspec.json.schema(Certificate, schema_hook=lambda _: dict(TERM))["$defs"]
    parts |= msgspec.json.schema(GridRules)["$defs"]
    top = parts.pop("Certificate")
    top["properties"] |= {
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        "terms": {"type": "array", "items": TERM},
    }
    top["required"] = ["format", "version", *top["required"]]
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **top, "$defs": {**parts, "Term": _term()}}


def text():
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
