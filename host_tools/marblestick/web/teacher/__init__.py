"""The teacher's page. Its JavaScript only shows and stores what `desk` works out."""

from pathlib import Path

from marble.lab import experiment, pages
from marblestick.building import npm
from marblestick.report import collection, lesson
from marblestick.stick import agent
from marblestick.web.game import QR_CODES
from marblestick.web.pages import Page, module
from marblestick.web.teacher import class_file, runtime

_QR_READER = npm.Package(
    "zxing-wasm", "3.1.9", "4f273385f024311f47ea4a183a13fc1fef21fac6fdca975c783353e6514fcb3c"
)
_STORAGE = npm.Package(
    "idb-keyval", "6.3.0", "ad954ae198923389ec250e730ba776d4eccc4d4c9acf6fd5a7114c0c80c43112"
)


def page() -> Page:
    facts = {
        "fewestTrials": experiment.FEWEST_TRIALS,
        "usualTrials": {design: experiment.usual_trials(design) for design in experiment.DESIGNS},
        "unmarked": class_file.UNMARKED,
        "mostTrials": experiment.MOST_TRIALS,
        "largestFile": collection.LARGEST,
        "formWord": lesson.FORM_FIELD,
        "trialFolder": pages.FOLDER,
        "printUnsaved": agent.PRINT_UNSAVED,
    }
    files = {
        "facts.js": module(facts),
        "qr.js": QR_CODES.read("dist/index.mjs"),
        "zxing/reader/index.js": _QR_READER.read("dist/es/reader/index.js"),
        "zxing/share.js": _QR_READER.read("dist/es/share.js"),
        "zxing/zxing_reader.wasm": _QR_READER.read("dist/reader/zxing_reader.wasm"),
        "idb-keyval.js": _STORAGE.read("dist/index.js"),
        "agent.txt": agent.program().encode(),
    }
    notices = {
        "zxing-wasm, which reads QR codes": _QR_READER.read("LICENSE").decode(),
        "ZXing-C++, within zxing-wasm, copyright the ZXing authors": runtime.licence("Apache-2.0"),
        "idb-keyval": _STORAGE.read("LICENCE").decode(),
    }
    return Page(Path(__file__).parent, "teacher/", files | runtime.files(), notices | runtime.notices())
