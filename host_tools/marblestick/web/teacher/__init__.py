"""This package is the teacher's page. Its JavaScript only shows and stores what `desk` works out."""

import json
from pathlib import Path

from marble.lab import experiment, pages
from marblestick import npm
from marblestick.report import collection, lesson
from marblestick.stick import agent
from marblestick.web.pages import Page
from marblestick.web.teacher import runtime

_QR = npm.Package("qr", "0.7.2", "27751e55655904c98ca8cbc18518fa25ba1223870e8d8f9c49fb84249c2d92a0")
_STORAGE = npm.Package(
    "idb-keyval", "6.3.0", "ad954ae198923389ec250e730ba776d4eccc4d4c9acf6fd5a7114c0c80c43112"
)


def page() -> Page:
    facts = {
        "fewestTrials": experiment.FEWEST_TRIALS,
        "usualTrials": experiment.USUAL_TRIALS,
        "mostTrials": experiment.MOST_TRIALS,
        "largestFile": collection.LARGEST,
        "formWord": lesson.FORM_FIELD,
        "trialFolder": pages.FOLDER,
        "printUnsaved": agent.PRINT_UNSAVED,
    }
    files = {
        "facts.js": f"export const facts = {json.dumps(facts)};\n".encode(),
        "qr/index.js": _QR.read("index.js"),
        "qr/decode.js": _QR.read("decode.js"),
        "idb-keyval.js": _STORAGE.read("dist/index.js"),
        "agent.txt": agent.program().encode(),
    }
    notices = {
        "qr, which reads and makes QR codes": _QR.read("LICENSE-MIT").decode(),
        "idb-keyval": _STORAGE.read("LICENCE").decode(),
    }
    return Page(Path(__file__).parent, "teacher/", files | runtime.files(), notices | runtime.notices())
