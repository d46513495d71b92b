"""Grades as other tools read them: JUnit's XML, and Gradescope's results.json.

Each file on each instance is one test, whose text is its report.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from ..documents import to_json
from ..views.text import one_line

Record = Mapping[str, Any]  # a grade's JSON, with the test's `name`, and its `report`


def as_junit(grades: Sequence[Record]) -> str:
    """A wrong answer is a `failure`. A file that could not be run or read is an `error`."""
    errors = sum(bool(grade["problem"]) for grade in grades)
    figures = {
        "name": "queenslab grade",
        "tests": str(len(grades)),
        "failures": str(sum(not grade["passed"] for grade in grades) - errors),
        "errors": str(errors),
        "time": f"{_seconds(grades):.6f}",
    }
    root = ElementTree.Element("testsuites", figures)
    suite = ElementTree.SubElement(root, "testsuite", figures, skipped="0")
    for grade in grades:
        names = {"name": one_line(grade["name"]), "classname": one_line(grade["model"])}
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{_seconds([grade]):.6f}")
        # XML has no control characters.
        lines = [one_line(line) for line in grade["report"].split("\n")]
        if grade["passed"]:
            report = ElementTree.SubElement(case, "system-out")
        else:
            kind = "error" if grade["problem"] else "failure"
            report = ElementTree.SubElement(case, kind, message=lines[0], type=grade["outcome"])
        report.text = "\n".join(lines)
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


def as_gradescope(grades: Sequence[Record]) -> str:
    """Its `status` has only two values, so each test's name says which outcome it is."""
    tests = [
        {
            "name": f"{grade['name']}: {grade['outcome']}",
            "name_format": "text",
            "score": int(grade["passed"]),
            "max_score": 1,
            "status": "passed" if grade["passed"] else "failed",
            "output": grade["report"],
            "output_format": "text",
            "extra_data": {"outcome": grade["outcome"], "seconds": grade["seconds"]},
        }
        for grade in grades
    ]
    score = sum(grade["passed"] for grade in grades)
    return to_json({"score": score, "tests": tests}, indent=2) + "\n"


def _seconds(grades: Sequence[Record]) -> float:
    return sum(grade["seconds"] or 0.0 for grade in grades)
