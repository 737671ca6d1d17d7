"""`bpe package`"""

import argparse
from pathlib import Path

from bpe.cli import check, options, terminal
from bpe.errors import BpeError, quoted
from bpe.inputs.files import read_text
from bpe.output_files import check_new, write_all

_TARGETS = ("gradescope", "scorm", "students", "answers")


def add_command(commands: options.Commands) -> None:
    about = "pack a lab, a lesson or an assignment for a course site, or for the printer"
    parser = options.new_command(commands, "package", about, _package)
    parser.epilog = "A SCORM score is computed in the student's browser. Use it for practice only."
    check.add_work(parser).add_argument("--lesson", metavar="FILE", help="one lesson, for scorm")
    parser.add_argument(
        "--for",
        dest="target",
        required=True,
        choices=_TARGETS,
        help="gradescope and scorm give a zip; students and answers give work by hand, to print",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="a .zip, or .html to print"
    )
    parser.add_argument(
        "--site",
        metavar="URL|DIR",
        help="for scorm: a hosted playground to frame, or a built one to carry",
    )
    parser.add_argument("--names", metavar="FILE", help="to print: a student on each line")


def _package(args: argparse.Namespace) -> None:
    from bpe.site.packages import contents  # slow to import, and no other command needs it

    check_new(args.output)
    if args.site and args.target != "scorm":
        raise BpeError("--site goes only with --for scorm. Leave it out.")
    is_printed = args.target in ("students", "answers")
    if args.names and not is_printed:
        raise BpeError("--names goes only with --for students or --for answers. Leave it out.")
    if args.output.suffix.lower() != (ending := ".html" if is_printed else ".zip"):
        raise BpeError(f"Call the output {quoted(f'{args.output.with_suffix(ending)}', 200)}.")
    path, advice = Path(args.assignment or args.lesson or ""), ""
    source, lesson = contents.read_work(args.lab, path)
    if is_printed:
        names = read_text(args.names) if args.names else ""
        data = contents.to_print(lesson, names, with_answers=args.target == "answers")
    elif args.target == "gradescope":
        data, advice = contents.for_gradescope(source, lesson, path.parent)
    else:
        if not args.site:
            terminal.tell("Building the site. The first build fetches and compiles packages.")
        data, advice = contents.for_scorm(source, lesson, path.parent, args.site)
    write_all({args.output: data})
    terminal.tell(f"Wrote {args.output}. {advice}".strip())
