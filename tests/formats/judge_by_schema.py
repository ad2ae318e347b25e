"""Checks a draft-07 schema, then prints y or n for each line of JSON on standard input."""

import json
import sys
from pathlib import Path

from jsonschema import Draft7Validator


def main() -> None:
    schema = json.loads(Path(sys.argv[1]).read_bytes())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    for line in sys.stdin.buffer:
        print("y" if validator.is_valid(json.loads(line)) else "n", end="")


if __name__ == "__main__":
    main()
