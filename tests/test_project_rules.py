"""What docs/architecture.md promises of the code's shape."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from bpe.display.palette import FILLS

ROOT = Path(__file__).parents[1]
LOWEST_FIRST = [
    *["errors", "limits", "views", "utf8", "memo", "work", "reference", "output_files"],
    *["splitting", "models", "tokenizer", "training", "display", "inputs", "formats", "pickles"],
    *["corpora", "measuring", "extending", "catalogue", "compat", "teaching", "analysis"],
    *["playground", "isolation", "site", "grading", "cli"],
]
# Methods of public classes whose work belongs to a higher layer, which they import when called.
UPWARD_IMPORTS = {
    ("tokenizer/definition.py", "pickles"),  # Definition.__setstate__
    ("tokenizer/tokenizer.py", "display"),  # Tokenizer.show
    ("tokenizer/tokenizer.py", "formats"),  # Tokenizer.save
    ("tokenizer/tokenizer.py", "pickles"),  # Tokenizer.__reduce__
    ("training/counting.py", "pickles"),  # ChunkCounts.__reduce__
}
# Besides those, a function may import only these.
IMPORTED_WHEN_USED = (
    # Slow to import, or absent in the browser or on some systems.
    *("chardet", "huggingface_hub", "importlib.metadata", "jinja2", "markdown_it", "pyarrow"),
    *("multiprocessing", "numpy", "regex", "resource", "tarfile", "tqdm"),
    *("torch", "transformers"),
    # Ours that import such a package, or much of the standard library.
    *("bpe.display.bidirectional", "bpe.teaching.lessons.reading", "bpe.tokenizer.chat.template"),
    "bpe.models.bpe.array_merger",
    *("bpe.catalogue.names", "bpe.site.build_site", "bpe.site.serve", "bpe.site.packages"),
    *(
        "bpe.teaching.assignments.reading",
        "bpe.site.lesson_values",
        "bpe.cli.check",
        "bpe.cli.grade",
        "bpe.cli.package",
    ),
)
NAMED_TUPLE_METHODS = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}

MODULES = {
    path.relative_to(ROOT / "bpe").as_posix(): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "bpe").rglob("*.py")
    if not (path.match("bpe/__init__.py") or path.name == "__main__.py")
}


def layer_of(module: str) -> str:
    return module.partition("/")[0].removesuffix(".py")


@cache
def imports(tree: ast.AST) -> set[str]:
    """What `tree` imports anywhere. `from a import b` gives a.b, whether or not b is a module."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return names


def file_of(name: str) -> str | None:
    """The key in MODULES of the module that is or holds `name`."""
    package, *parts = name.split(".")
    stems = ("/".join(parts), "/".join(parts[:-1])) if package == "bpe" else ()
    files = (f"{stem}{end}" for stem in stems for end in (".py", "/__init__.py"))
    return next((file for file in files if file in MODULES), None)


def is_listed_as_upward(module: str, name: str) -> bool:
    return (module, layer_of(file_of(name) or "")) in UPWARD_IMPORTS


def test_imports_point_one_way():
    upward = {
        (module, layer_of(file))
        for module, tree in MODULES.items()
        for file in filter(None, map(file_of, imports(tree)))
        if LOWEST_FIRST.index(layer_of(file)) > LOWEST_FIRST.index(layer_of(module))
    }
    assert upward == UPWARD_IMPORTS


def test_no_modules_import_each_other_in_a_cycle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = {
        module: {file_of(name) for name in imports(tree) if not is_listed_as_upward(module, name)}
        - {None}
        for module, tree in MODULES.items()
    }
    assert "playground/held.py" in graph["playground/session.py"]
    TopologicalSorter(graph).prepare()  # its CycleError lists the modules


def test_imports_are_ordinary_and_at_the_top():
    inside_functions = {
        (module, name)
        for module, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        for name in imports(node)
        if not is_listed_as_upward(module, name)
    }
    assert ("splitting/engines.py", "regex") in inside_functions
    assert {
        pair for pair in inside_functions if not pair[1].startswith(IMPORTED_WHEN_USED)
    } == set()
    by_string = {name for name in MODULES if "importlib.import_module" in imports(MODULES[name])}
    # A student's files, and the decompressors that a build of Python may lack.
    assert by_string == {"teaching/lab/student/importer.py", "inputs/archives.py"}


def test_no_layer_reads_the_private_names_of_another():
    defined, used = set(), set()
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(ast.Name("self"), name) | ast.FunctionDef(name):
                    defined.add((layer_of(module), name))
                case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
                    defined.add((layer_of(module), name))
                case ast.Attribute(attr=name) | ast.alias(name):
                    used.add((module, name))
    foreign = {
        (module, name)
        for module, name in used
        if re.match("_[a-zA-Z]", name) and name not in NAMED_TUPLE_METHODS
        if (layer_of(module), name) not in defined
        if any(name == other for _, other in defined)
    }
    assert ("tokenizer/tokenizer.py", "_definition") in used
    assert foreign == set()


def test_the_page_and_the_exports_colour_tokens_alike():
    sheet = (ROOT / "web/src/styles/theme.css").read_text("utf-8")
    assert tuple(re.findall(r"--fill: light-dark\((#\w+)", sheet)) == FILLS
