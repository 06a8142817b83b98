"""`marblestick lab new`: a class code, with its links, QR codes and worksheets."""

import argparse
import io
import sys
from pathlib import Path

from marble.lab import code, experiment
from marblestick.commands import class_options
from marblestick.errors import UserError
from marblestick.files import output
from marblestick.report import lesson, worksheet
from marblestick.report.lesson import Lesson
from marblestick.text import choice, plain, speaking

_EXPERIMENT_OPTIONS = ("design", "trials", "size", "algorithm", "fog")
_PIXELS_PER_MODULE = 24  # about 900 pixels in all, which fills a slide


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "make a new class code"
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    new = actions.add_parser("new", help=summary, description=summary)
    new.add_argument(
        "--design",
        type=str.lower,
        choices=experiment.DESIGNS,
        help="learning: one maze again and again (the default); fog: two groups, in fog and clear;"
        " groups: two groups under your own conditions; transfer: a new maze last; insight: blocked paths",
    )
    new.add_argument("--trials", type=int, help="for each student (default: 6, or 8 for insight)")
    new.add_argument(
        "--size",
        type=_side,
        choices=code.SIZES,
        help="tiles a side; 21 suits shared sticks (default: 39)",
    )
    new.add_argument(
        "--algorithm",
        type=lambda text: text.lower().replace("depth-first", "backtracker"),
        choices=code.ALGORITHMS,
        help="depth-first with a few loops, or Prim's many short dead ends (default: backtracker)",
    )
    new.add_argument(
        "--fog", action="store_true", default=None, help="show everyone only what is near the ball"
    )
    new.add_argument(
        "--same-maze",
        nargs="+",
        metavar="CODE",
        help="give one more class the experiment of these classes, under a code and link of its own",
    )
    class_options.add(new)
    new.add_argument(
        "--site",
        metavar="URL",
        help="where `marblestick site` is hosted: adds a link, and a QR code in CODE.png",
    )
    new.add_argument(
        "--form",
        default="",
        metavar="URL",
        help=f"a form's pre-filled link, with {lesson.FORM_FIELD} as the answer: Hand in opens it",
    )
    new.add_argument("--worksheet", action="store_true", help="write CODE-worksheet.html and CODE-key.html")
    choice.add_option(new)
    new.add_argument("--quiet", action="store_true", help="print the code alone")


def run(args: argparse.Namespace) -> None:
    try:
        made = _another_lesson(args) if args.same_maze else _new_lesson(args)
        groups = [each.group for each in made.experiment.groups()]
        links = {group: made.link(args.site, group) for group in ["", *groups] if args.site is not None}
    except ValueError as error:
        raise UserError(str(error)) from None
    sheets = _write_sheets(made, args.language) if args.worksheet else []
    if args.quiet:
        print(made.code)
        return
    print(f"Class code: {made.code} ({made.experiment.describe()})")
    title = lesson.DESIGNS[made.experiment.design][0]
    count = made.experiment.trials or experiment.USUAL_TRIALS
    print(f"{title}; {count} trials. Nine students in ten finish within about {made.minutes()} minutes.")
    print("On a stick: hold A, choose Lab, and enter the code.")
    print(
        f"Two students who share one need about {made.minutes(2)} minutes, and five need {made.minutes(5)}."
    )
    if made.code in [code.parse(text).class_code for text in args.same_maze or ()]:
        print(
            "This maze has no other code. Between classes, empty the sticks with `marblestick pull --clear`."
        )
    if links:
        print(f"In a browser: {links['']}")
    if groups:
        print("That code puts each seat number in a group. To choose the groups yourself, give out these:")
    for own in made.experiment.groups():
        name = lesson.group_name(own, own.group, made.names)
        print(f"  {name}: {own.code} {links.get(own.group, '')}".rstrip())
    if sheets:
        print("Worksheet: {}\nTeacher's key, which shows the maze: {}".format(*sheets))
    if links:
        _show_qr_code(links[""], Path(f"{made.code}.png"))


def _new_lesson(args: argparse.Namespace) -> Lesson:
    design = args.design or (experiment.NAMED_GROUPS if any(args.groups) else experiment.LEARNING)
    size, algorithm = args.size or code.SIZES[0], args.algorithm or code.ALGORITHMS[0]
    if args.fog and design == experiment.FOG_GROUPS:
        raise UserError("--design fog gives one group fog and the other none: leave out --fog")
    if design == experiment.INSIGHT and (size, algorithm) != (code.SIZES[0], code.ALGORITHMS[0]):
        raise UserError("--design insight has a maze of its own: leave out --size and --algorithm")
    _check_class(args, design)
    maze = {"size": size, "algorithm": algorithm, "fog": bool(args.fog)}
    return lesson.new(
        tuple(args.groups), args.class_size, args.form, design=design, trials=args.trials, **maze
    )


def _another_lesson(args: argparse.Namespace) -> Lesson:
    for option in _EXPERIMENT_OPTIONS:
        if getattr(args, option) is not None:
            raise UserError(f"--same-maze takes the experiment from its code: leave out --{option}")
    earlier = [code.parse(text) for text in args.same_maze]
    if len({each.maze_key for each in earlier}) > 1:
        raise UserError("--same-maze takes the codes of classes that share one experiment, and these differ")
    _check_class(args, earlier[0].design)
    codes = [each.class_code for each in earlier]
    return lesson.another(Lesson(codes[-1], tuple(args.groups), args.class_size, args.form), codes)


def _check_class(args: argparse.Namespace, design: str) -> None:
    if any(args.groups) and design != experiment.NAMED_GROUPS:
        raise UserError(f"--groups names the conditions of --design groups, not of {design}")
    if args.form and args.site is None:
        raise UserError("--form is part of the link: give --site too")


def _side(text: str) -> int | str:
    """Return 21 for "21" or "21x21". Leave anything else for argparse to refuse."""
    return next((side for side in code.SIZES if plain(text).lower() in (f"{side}", f"{side}x{side}")), text)


def _write_sheets(made: Lesson, language: str | None) -> list[Path]:
    with speaking(language or choice.computer_language()):
        pages = {"worksheet": worksheet.for_students(made), "key": worksheet.for_teacher(made)}
    return [output.write_new(Path(f"{made.code}-{name}.html"), text.encode()) for name, text in pages.items()]


def _show_qr_code(link: str, file: Path) -> None:
    import segno

    symbol = segno.make_qr(link, error="m")
    picture = io.BytesIO()
    symbol.save(picture, kind="png", scale=_PIXELS_PER_MODULE)
    print(f"QR code of the class's link: {output.write_new(file, picture.getvalue())}")
    if sys.stdout.isatty():
        symbol.terminal(compact=True)
