"""schema.py validate SPEC... | keys PART: tests' access to docs/spec.schema.json."""

import json
import sys

import jsonschema
import yaml

with open("docs/spec.schema.json", encoding="utf-8") as file:
    SCHEMA = json.load(file)


def validate(*paths):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for path in paths:
        with open(path, "rb") as spec:
            for error in validator.iter_errors(yaml.safe_load(spec)):
                sys.exit(f"{path}: {error.json_path}: {error.message}")


def keys(name):
    part = SCHEMA if name == "spec" else SCHEMA["$defs"][name]
    # Only a call of a sequence takes `as`.
    print("\n".join(part.get("anyOf", [part])[-1]["properties"].keys() - {"as", "look_at", "is"}))


{"validate": validate, "keys": keys}[sys.argv[1]](*sys.argv[2:])
