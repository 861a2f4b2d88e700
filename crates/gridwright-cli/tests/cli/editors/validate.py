"""Checks JSON files against a schema: validate.py SCHEMA FILE..."""

import json
import sys
from pathlib import Path

from jsonschema.validators import validator_for


def main(schema_file: str, *files: str) -> int:
    schema = json.loads(Path(schema_file).read_bytes())
    checker = validator_for(schema)
    checker.check_schema(schema)
    faults = [
        f"{file}: {fault.json_path}: {fault.message[:200]}"
        for file in files
        for fault in checker(schema).iter_errors(json.loads(Path(file).read_bytes()))
    ]
    print(*faults[:20], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
