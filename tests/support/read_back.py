"""Reads what cgrade hands back, by each platform's own rules and with none of cgrade's code.

Usage: read_back.py marks PLATFORM GRADEBOOK
       read_back.py files PLATFORM FEEDBACK.ZIP DOWNLOAD-FOLDER

Prints, in order, whom the platform would give each mark or file: "id=mark", or "id=work:mark",
where `work` is each word "by_NAME" that the file holds. For a group assignment, the file
platform-groups in the current folder has a line for each group: its number, then its members.
"""

import csv
import io
import os
import re
import sys
import tarfile
import zipfile


def table(path):
    data = open(path, "rb").read()
    text = data.decode("utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig")
    heading = text.splitlines()[0]
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=heading.count)))
    assert all(len(row) == len(rows[0]) for row in rows), "every row needs every cell"
    return [dict(zip(rows[0], row)) for row in rows[1:]]


def only_cell(row, pattern):
    (cell,) = [row[heading] for heading in row if re.search(pattern, heading)]
    return cell


def groups():
    lines = open("platform-groups") if os.path.exists("platform-groups") else []
    return {number: members for number, *members in map(str.split, lines)}


def canvas_mark(row):
    if row["ID"]:
        return row["ID"], only_cell(row, r"^lab \(\d+\)$")


def moodle_mark(row):
    assert "Last modified (grade)" in row
    is_open = row["Grade can be changed"] == "Yes"
    if is_open and row["Grade"] and 0 <= float(row["Grade"]) <= float(row["Maximum grade"]):
        return row["Identifier"].removeprefix("Participant "), row["Grade"]


def blackboard_mark(row):
    return row["Username"], only_cell(row, r"^lab .*\|\d+$")


def brightspace_mark(row):
    assert list(row.items())[-1] == ("End-of-Line Indicator", "#")
    return row["OrgDefinedId"].lstrip("#"), only_cell(row, r"^lab Points Grade")


def plain_mark(row):
    return row["student"], row["score"]


def canvas_file(name, download):
    """The file must be one of that user's, is shown under its name, and goes to their group."""
    assert "/" not in name
    parts = name.split("_")
    user, file = [part for part in parts if part.isdigit()][:2]
    (original,) = [own for own in download if f"_{user}_{file}_" in own]
    assert not parts[-1].startswith("link")
    return next((group for group in groups().values() if user in group), [user]), original


def moodle_file(name, download):
    """In a group assignment the number is a group's, and never a participant's."""
    _, number, *plugin = name.split("/")[0].split("_")
    assert plugin[:2] == ["assignsubmission", "file"] and name.split("/")[-1][0] not in ".~"
    return groups().get(number, []) if groups() else [number], name


def brightspace_file(name, download):
    stem = re.match(r"(\d+)-\d+ - .* [AP]M(?=/| - )", name)
    assert any(own.startswith(stem[0]) for own in download)
    return [stem[1]], name


def plain_file(name, download):
    return [os.path.basename(name).removesuffix(".html")], name


def opened(data, name):
    """The text that someone sees who opens the data as what its name says."""
    if name.endswith(".zip"):
        return zipfile.ZipFile(io.BytesIO(data)).read("feedback.html").decode()
    if name.endswith(".tar.gz"):
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:gz") as archive:
            return archive.extractfile("feedback.html").read().decode()
    assert data.lower().startswith(b"<!doctype html>") == name.endswith(".html")
    return data.decode()


def files(platform, path, download):
    archive = zipfile.ZipFile(path)
    for name in archive.namelist():
        students, shown_as = globals().get(platform + "_file", plain_file)(name, os.listdir(download))
        text = opened(archive.read(name), shown_as)
        assert "4242" not in text, "a hidden input"
        words = sorted(set(re.findall(r"\b(?:by|reason)_(\w+)", text)))
        mark = re.search(r"Mark: (\S+) of 10|>(\S+) of 10", text)
        for student in students:
            yield student, "+".join(words) + ":" + (mark[1] or mark[2] if mark else "none")


def marks(platform, path):
    read = globals().get(platform + "_mark", plain_mark)
    return (pair for pair in map(read, table(path)) if pair and pair[1])


found = {"marks": marks, "files": files}[sys.argv[1]](*sys.argv[2:])
print(" ".join(f"{student}={what}" for student, what in sorted(found)))
