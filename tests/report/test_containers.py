"""Hand-ins inside mail, mailboxes, zips, pages and documents."""

import html
import io
import json
import random
import textwrap
import zipfile
from email.message import EmailMessage
from itertools import chain

import pytest

from marble.lab import columns, token
from marblestick.report.collection import Collection
from marblestick.report.learning import by_key
from marblestick.report.notes import Damaged
from support.reporting import as_xlsx, left_out, results_of, simulated_class

NAMES = ["王小明", "Ann Lee", "7", "José"]
STUDENTS = list(
    by_key(simulated_class("learning", len(NAMES), 3, trials=3), lambda trial: trial.run).values()
)
for rows, name in zip(STUDENTS, NAMES, strict=True):
    for trial in rows:
        trial.participant = name
TRIALS = {trial for rows in STUDENTS for trial in rows}
CODES = [token.line(rows[0].participant, [tuple(trial) for trial in rows]) for rows in STUDENTS]
CSV = [columns.csv_text(rows) for rows in STUDENTS]
CELLS = [line.split(",") for line in columns.csv_text(chain(*STUDENTS)).splitlines()]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, contents in files.items():
            archive.writestr(path, contents)
    return data.getvalue()


def mail(text="Here it is", page=None, subject="Maze", files=(), **form):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(text, **form)
    if page:
        message.add_alternative(page, subtype="html")
    for name, data in dict(files).items():
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message


def mailbox(mails):
    return b"".join(b"From a@example.org Mon Jan  4 10:00:00 2027\n" + bytes(each) + b"\n" for each in mails)


def page(lines):
    """Return a page as Outlook writes it, with a paragraph for each wrapped line."""
    paragraph = '<p class=MsoNormal><span lang=EN-US\nstyle="font-size:12pt">{}<o:p></o:p></span></p>\n'
    pieces = (piece for line in lines for piece in textwrap.wrap(line, 60))
    return "<html><style>p {margin: 0}</style>" + "".join(
        paragraph.format(html.escape(each)) for each in pieces
    )


def table(tags, cell="{}"):
    whole, row, one = (f"<{tag}>{{}}</{tag}>" for tag in tags.split())
    return whole.format("".join(row.format("".join(one.format(cell.format(c)) for c in r)) for r in CELLS))


def word(body):
    return zipped({"[Content_Types].xml": "", "word/document.xml": f"<w:body>{body}</w:body>"})


def forwarded(inner):
    outer = mail()
    outer.add_attachment(inner)
    return bytes(outer)


FORMS = {
    "a mailbox": mailbox(
        mail(code, cte=cte) for code, cte in zip(CODES, 2 * ["base64", "quoted-printable"], strict=True)
    ),
    "a text and attachments": bytes(
        mail("\n".join(CODES[:2]), files={"a.csv": CSV[2].encode(), "b.zip": zipped({"b": CSV[3]})})
    ),
    "an attached workbook": bytes(mail(files={"a.xlsx": as_xlsx(CELLS)})),
    "a code as the subject": mailbox(mail(subject=code) for code in CODES),
    "a forwarded mail": forwarded(mail("\n".join(CODES), cte="base64")),
    "a mail in Big5": mailbox([mail(CSV[0], charset="big5", cte="base64"), mail("".join(CSV[1:]))]),
    "a table that plain text breaks up": bytes(mail("\n".join(chain(*CELLS)), table("table tr td"))),
    "codes only in the plain form": bytes(mail("\n".join(CODES), "<p>Hello</p>")),
    "a page that shows less than the plain form": bytes(mail("\n".join(CODES), f"<p>{CODES[0]}</p>")),
    "text boxes in Word": word(
        "".join(
            f"<w:p><w:t>{c[:40]}</w:t><wp:positionH>91</wp:positionH><w:t>{c[40:]}</w:t></w:p>" for c in CODES
        )
    ),
    "a page inside Word": zipped({"word/document.xml": "<w:body/>", "word/afchunk.htm": page(CODES)}),
    "a copy from Google Docs": '<b id="docs">' + page(CODES).partition("</style>")[2],
    "lines of JSON": "\n".join(json.dumps({"text": textwrap.fill(code)}) for code in CODES),
    "spaces after a mail's lines": bytes(mail("\n".join(CODES), cte="base64")).replace(b"base64", b"base64 "),
    "mails joined end to end": b"".join(bytes(mail(files={"a": each.encode()})) for each in CSV),
    "a chat that begins like a mail": "From: Ann\n" + "".join(f"Ann: {code}\n" for code in CODES),
    "paths with dots": zipped(
        dict(zip(["./a", "../b", ".c", "d/./e", "__MACOSX/._a"], [*CODES, "\0\5"], strict=True))
    ),
    "a page from Outlook": page(CODES),
    "a table in a table": f"<table><tr><td>Results{table('table tr td', '<p>{}</p>')}</table>",
    "rows with line breaks": "<div>" + "".join(CSV).replace("\r\n", "<br>").replace(" ", "\n"),
    "a comment that is never closed": "<p>Results<!-- " + "".join(CSV),
    "codes in links": "".join(f'<p><a href="https://example.org/?{code}">mine</a>' for code in CODES),
    "pages in JSON": json.dumps([{"content": page([code])} for code in CODES]),
    "a table in Word": word(table("w:tbl w:tr w:tc", "<w:p><w:r><w:t>{}</w:t></w:r></w:p>")),
    "tracked changes in Word": word(
        "".join(
            f"<w:p><w:t>{c[:40]}</w:t><w:del><w:t>XX</w:t></w:del><w:t>{c[40:]}</w:t></w:p>" for c in CODES
        )
    ),
    "a table in Writer": zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": table("table:table table:table-row table:table-cell", "<text:p>{}</text:p>"),
        }
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_container_gives_the_same_trials(form):
    results = results_of(FORMS[form])
    assert (set(results.trials), left_out(results)) == (TRIALS, [])


def test_a_bad_piece_is_named_and_costs_only_itself():
    archive = zipped({"0.txt": "spoilt", "1.txt": CODES[0]}).replace(b"spoilt", b"SPOILT")
    files = {"x.png": b"\x89PNG\r\n\x1a\n" + bytes(99), "y.docx": word("<w:p>"), "z.zip": archive}
    results = results_of(mailbox([mail("\n".join(CODES[1:]), files=files), mail("I was ill")]))
    assert set(results.trials) == TRIALS
    assert [note[:28] for note in left_out(results)] == [
        "a/1/x.png: it is not a text ",
        "a/1/y.docx: it is damaged, h",
        "a/1/z.zip/0.txt: it is damag",
        "a/2: it holds no Lab trials",
    ]


def test_a_mail_that_is_pasted_into_a_text_is_named():
    results = results_of(CODES[0].encode() + b"\n" + bytes(mail(CODES[1], cte="base64")))
    assert set(results.trials) == set(STUDENTS[0])
    assert left_out(results) == ["a: a mail inside it cannot be opened: save that mail as a file of its own"]


def test_a_bad_row_in_a_document_is_named_by_its_table():
    (note,) = left_out(results_of(table("table tr td").replace(CELLS[2][4], "soon")))
    assert note.startswith('a table 1 row 3: in seconds, "soon"')


def test_every_start_of_a_code_is_counted_or_named():
    chance = random.Random(1)
    carriers = [
        "\n".join,
        page,
        lambda lines: mailbox(
            mail(line, cte=chance.choice(["base64", "quoted-printable"])) for line in lines
        ),
        lambda lines: zipped({f"./{at}": line for at, line in enumerate(lines)}),
        lambda lines: word("".join(f"<w:p>{line}</w:p>" for line in lines)),
    ]
    for _ in range(120):
        lines, cut = [], 0
        for line in CODES:
            name, _, code = line.rpartition(" ")
            if chance.random() < 0.4:
                code, cut = code[: chance.choice([7, 10, chance.randrange(7, len(code))])], cut + 1
            code = chance.choice([str.upper, str.lower, str.title, str.capitalize])(code)
            lines.append(f"{name} " + "\n".join(textwrap.wrap(code, chance.choice([9, 18, 76, 999]))))
        results = results_of(chance.choice(carriers)(lines))
        assert len({trial.run for trial in results.trials}) == len(CODES) - cut, lines
        assert [type(note) for note in results.left_out] == [Damaged] * cut, lines


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"[10:03, 4.1.2027] Mum: {CODES[1][:20]}...", [""]),
        (f"here you are {CODES[0][4:-9].lower()}", ["王小明"]),
        (f"{CODES[2][:-9]}\n{CODES[3][15:]}", ["7", "José"]),
        (f"my marble 1st, and Marble 10 too\n{CODES[0]}", []),
    ],
    ids=["cut short", "without its name", "cut, and then one without its start", "chat"],
)
def test_a_damaged_code_names_its_student(text, names):
    notes = results_of(text).left_out
    assert [note.name for note in notes] == names
    for note in notes:
        assert (f"{note.name} is damaged" if note.name else 'after "Ann Lee" is damaged') in str(note)


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_western_names_are_read_in_every_language(language):
    collection = Collection(language)
    collection.add("a", (CSV[3].replace("José", "Renée") + CSV[1].replace("Ann", "Zoë")).encode("cp1252"))
    assert {found.trial.participant for found in collection.found} == {"Renée", "Zoë Lee"}
