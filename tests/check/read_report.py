#!/usr/bin/python3
"""Parse a report from standard input with other people's parsers, and print each finding's code and message as JSON."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree


def main() -> None:
    kind, text = sys.argv[1], sys.stdin.buffer.read()
    if kind == "json":
        findings = [(found["code"], found["message"]) for found in json.loads(text)["diagnostics"]]
    elif kind == "junit":
        root = ElementTree.fromstring(text)
        findings = [(failure.get("type"), failure.get("message")) for failure in root.iter("failure")]
        assert root.get("failures") == str(len(findings))
        assert root.get("tests") == str(len(list(root.iter("testcase"))))
    else:
        report = json.loads(text)
        if len(sys.argv) > 2:
            import jsonschema

            jsonschema.validate(report, json.loads(Path(sys.argv[2]).read_text()))
        run = report["runs"][0]
        rules = run["tool"]["driver"]["rules"]
        findings = [(rules[found["ruleIndex"]]["id"], found["message"]["text"]) for found in run["results"]]
    for code, message in findings:
        print(code, json.dumps(message.split("\nhelp: ")[0]))


if __name__ == "__main__":
    main()
