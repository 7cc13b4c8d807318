"""Classroom 50 runs this in a student's checkout, and takes any status but 0 as "no mark".

It grades by the handout beside it, so a student's edits to their own copy change nothing. Nothing
here is secret, and the job is the student's own, hence --trust.
"""
import subprocess
import sys
from pathlib import Path

HANDOUT = Path(__file__).resolve().parent / "handout"
BODY = Path("release-body.md")
BODY_LIMIT = 100_000  # bytes; GitHub refuses a release whose text has over 125,000 characters
UNITS = b"Classroom 50 records this mark in hundredths of a point, and no more than the maximum.\n\n"


def run(script, *arguments):
    status = subprocess.call(["sh", str(HANDOUT / ".cgrade" / script), *arguments])
    if status != 0:
        print("The fault is the grader's, not yours. Please tell the course staff.", file=sys.stderr)
        sys.exit(status)


run("install.sh")
run("cgrade", "grade", str(HANDOUT / "spec.yaml"), ".", "--trust",
    "--format", "classroom50", "--output", "result.json",
    "--format", "markdown", "--output", str(BODY))

report = BODY.read_bytes()
if len(report) > BODY_LIMIT:
    report = report[:BODY_LIMIT].rpartition(b"\n")[0] + b"\n[cut short]\n"
BODY.write_bytes(UNITS + report)
