"""What Python declares for the page, as TypeScript: the form, views, labs and limits."""

import json

from bpe import limits
from bpe.playground.form import DEFAULT_FORM, FIELDS, field_name
from bpe.splitting import named
from bpe.teaching.lab.exercises import LABS
from bpe.training.all_options import OPTIONS
from bpe.training.options import Option
from bpe.training.trainers import TRAINERS
from bpe.views import GROUPS, VIEWS, View


def constants() -> str:
    splits = OPTIONS["split"].choices
    symbols = {name: OPTIONS[name].default for name in ("alphabet", "word_marks")}
    values = {
        **{name: value for name, value in vars(limits).items() if name.isupper()},
        "DEFAULT_FORM": DEFAULT_FORM,
        # The size and the course have controls of their own.
        "FORM_FIELDS": [
            _field(name, each) for name, each in FIELDS.items() if name not in ("size", "like")
        ],
        "LESSON_FIELDS": {
            name.replace("_", "-"): field_name(name) for name in OPTIONS if name != "like"
        },
        "MODEL_FORMS": {
            model: {field_name(name): value for name, value in {**symbols, **row.defaults}.items()}
            for model, row in TRAINERS.items()
        },
        "SPLIT_NAMES": {name: splits[name].label for name in named.NAMES},
        "LABS": list(LABS),
        "GROUPS": GROUPS,
        "VIEW_TABLE": {id: _view(view) for id, view in VIEWS.items()},
    }
    return "".join(
        f"export const {name} = {json.dumps(value, indent=2)} as const;\n"
        for name, value in values.items()
    )


def view_scripts() -> str:
    rows = (
        f'  {id}: async () => (await import("../views/{id}/{id.title()}")).{id.title()},\n'
        for id in list(VIEWS)[1:]
    )
    return f"export const VIEW_SCRIPTS = {{\n{''.join(rows)}}};\n"


def _field(name: str, option: Option) -> dict[str, object]:
    return {
        "name": field_name(name),
        "kind": option.kind,
        "label": option.label,
        "hint": option.hint,
        "choices": {value: choice.label for value, choice in option.choices.items()},
        "shownWith": [(field_name(other), values) for other, values in option.shown_with.items()],
    }


def _view(view: View) -> dict[str, object]:
    entry = {field_name(name): value for name, value in view._asdict().items() if value}
    if view.optional:
        entry["optional"] = {"label": view.optional[0], "fields": view.optional[1].split()}
    return entry | {"linked": view.linked.split()}
