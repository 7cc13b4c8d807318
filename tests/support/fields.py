"""fields.py FORMAT FILE...: the fields that these outputs of cgrade have, one a line."""

import json
import re
import sys
from xml.etree import ElementTree

TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def of_json(value, path=""):
    """Gives each path with its type. A null has no type to keep."""
    if path and value is not None:
        yield f"{path} {TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from of_json(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from of_json(inner, f"{path}[]")


def of_xml(element, path=""):
    path += f"/{element.tag}"
    if element.tag == "property":
        path += f"[{element.get('name')}]"
    yield path
    yield from (f"{path}@{name}" for name in element.attrib)
    for inner in element:
        yield from of_xml(inner, path)


def of_github(text):
    for level, properties in re.findall(r"^::(\w+) (.*?)::", text, re.M):
        yield from (f"{level} {name}" for name in re.findall(r"(?:^|,)(\w+)=", properties))


def of_tap(text):
    for start in re.findall(r"^TAP version 13$|^(?:not )?ok \d+|# TODO|^1\.\.\d+$", text, re.M):
        yield re.sub(r"(ok |\.\.)\d+", r"\1N", start)


READERS = {
    "junit": lambda text: of_xml(ElementTree.fromstring(text)),
    "autolab": lambda text: of_json(json.loads(text.splitlines()[-1])),
    "github": of_github,
    "tap": of_tap,
}
read = READERS.get(sys.argv[1], lambda text: of_json(json.loads(text)))
fields = set()
for name in sys.argv[2:]:
    with open(name, encoding="utf-8") as file:
        fields.update(read(file.read()))
print("\n".join(sorted(fields)))
