"""Imports a student's files a statement at a time, so that one that fails costs only itself.

Real hand-ins import libraries that the tokenizer does not need, open data that is not there, and
train at the top level. None of that may decide a mark.
"""

import __future__

import ast
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

PACKAGE = "submission"
# Lines are counted, and not seconds, so that every machine skips the same statements.
_LINES_OF_A_STATEMENT = 500_000
_LINES_IN_ALL = 2_000_000
_FEWEST_LINES = 20_000


class TakesLong(BaseException):
    pass


class ImportsBpe(ImportError):
    pass


class Statement(NamedTuple):
    line: int
    code: CodeType
    binds: list[str]
    beside: CodeType | None  # `from .regex import x`, for when `from regex import x` fails


class GuardLoops(ast.NodeTransformer):
    """Turns `while x: ...` into `for __lap__ in __laps__(): if not x: break; ...`."""

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        if node.orelse:
            return node
        laps = ast.Call(ast.Name("__laps__", ast.Load()), [], [])
        leave = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], [])
        loop = ast.For(ast.Name("__lap__", ast.Store()), laps, [leave, *node.body], [])
        return ast.fix_missing_locations(ast.copy_location(loop, node.test))


class Importer:
    """The finder and the loader of the student's modules."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.library_path = list(sys.path)
        self.search_path: list[str] = []
        self.names: dict[str, str] = {}  # of the files, by their paths on disk
        self.locations: dict[str, Path] = {}  # of the files and folders, by their names as modules
        self.laps: Callable[[], Iterator[None]] | None = None  # what `while` loops run on
        self.on_statement: Callable[[str, int], object] = lambda name, line: None
        self.skipped: list[BaseException] = []
        self.imports_bpe = False
        self.lines_run = self.last_line = 0
        sys.meta_path.insert(0, self)

    def unpack(self, files: dict[str, str], entries: list[str]) -> None:
        """Writes the files, and forgets every module that was made of earlier ones."""
        for name, module in list(sys.modules.items()):
            place = getattr(module, "__dict__", {})
            if self.folder.name in f"{place.get('__file__')}{place.get('__path__')}":
                sys.modules.pop(name)
        self.names, self.locations, self.skipped, self.lines_run = {}, {}, [], 0
        for name in (*entries, *files):
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # writing over a file waits for the disk
            path.write_text(files[name], "utf-8")
            self.names[str(path)] = name
            self.locations |= {
                _module_name(each): self.folder / each for each in Path(name).parents
            }
            self.locations.setdefault(_module_name(Path(name)), path)
        (self.folder / "pyproject.toml").touch()  # by which some code finds its own root
        self.search_path = [str(path) for path in self.locations.values() if path.is_dir()]
        # Last, because minbpe has a file of its own called regex.py.
        sys.path[:] = [*self.library_path, *self.search_path]
        sys.path_importer_cache.clear()

    def module(self, name: str) -> ModuleType:
        return import_module(_module_name(Path(name)))

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> Any:
        if location := self.locations.get(name):
            spec = ModuleSpec(name, self, origin=str(location))  # type: ignore[arg-type]
            if location.is_dir():
                spec.origin = str(location / "__init__.py")
                spec.submodule_search_locations = [str(location)]
            spec.has_location = True
            return spec
        if name in sys.stdlib_module_names:
            return None
        # Our own package is refused. A student's file may well be called bpe.py, though.
        found = PathFinder.find_spec(name, self.search_path if name == "bpe" else path)
        if found and found.origin in self.names:
            found.loader = self  # type: ignore[assignment]
        elif name != "bpe":
            return None
        elif not found:
            self.imports_bpe = True
            raise ImportsBpe
        return found

    def create_module(self, _: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        path, undefined = str(module.__file__), dict[str, BaseException]()
        if path not in self.names:  # a folder without __init__.py
            return
        vars(module).update(__laps__=self.laps, __undefined__=undefined)
        for statement in _compiled(Path(path).read_text("utf-8"), path, bool(self.laps)):
            if isinstance(statement, SyntaxError):
                self.skipped.append(statement)
                continue
            self.on_statement(self.names[path], statement.line)
            if error := self._run(statement.code, module):
                if statement.beside and not self._run(statement.beside, module):
                    continue
                undefined |= dict.fromkeys(statement.binds, cause(error))
                if cause(error) is error:
                    self.skipped.append(error)

    def _run(self, code: CodeType, module: ModuleType) -> BaseException | None:
        outer = sys.gettrace()
        has_room = self.lines_run < _LINES_IN_ALL
        self.last_line = self.lines_run + (_LINES_OF_A_STATEMENT if has_room else _FEWEST_LINES)
        sys.settrace(self._count_line)
        try:
            exec(code, vars(module))
        except BaseException as error:
            return error
        finally:
            sys.settrace(outer)
            self.last_line = self.lines_run + _FEWEST_LINES  # for the statement that imported this
        return None

    def _count_line(self, frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_filename not in self.names:
            return None
        self.lines_run += 1
        if self.lines_run > self.last_line:
            raise TakesLong
        return self._count_line


def cause(error: BaseException) -> BaseException:
    """For a name that is missing because its statement was skipped, that statement's error."""
    name, namespace, trace = "", {}, error.__traceback__
    if isinstance(error, NameError):
        while trace:
            name, namespace, trace = error.name or "", trace.tb_frame.f_globals, trace.tb_next
    elif isinstance(error, ImportError) and (lacking := re.search(r"name '(\w+)'", str(error))):
        name, namespace = lacking[1], getattr(sys.modules.get(error.name or ""), "__dict__", {})
    found: BaseException = namespace.get("__undefined__", {}).get(name, error)
    return found


def _module_name(path: Path) -> str:
    return ".".join([PACKAGE, *(p.removesuffix(".py").replace(".", "_") for p in path.parts)])


@lru_cache(maxsize=256)
def _compiled(source: str, path: str, is_guarded: bool) -> list[Statement | SyntaxError]:
    """A notebook goes on after a cell that Python cannot read, but a file does not."""
    is_notebook = path.lower().endswith(".ipynb")
    statements: list[Statement | SyntaxError] = []
    lines_before = 0
    for cell in re.split(r"(?m)^(?=# Cell \d+$)", source) if is_notebook else [source]:
        try:
            tree = ast.parse("\n" * lines_before + cell, path)
            tree = GuardLoops().visit(tree) if is_guarded else tree
            statements += [_statement(each, path) for node in tree.body for each in _apart(node)]
        except SyntaxError as error:
            if not is_notebook:
                raise
            statements.append(error)
        lines_before += cell.count("\n")
    return statements


def _apart(node: ast.stmt) -> list[ast.stmt]:
    """An import for each name, so that `import torch, regex` still imports regex."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return [node]
    return [_replaced(node, names=[alias]) for alias in node.names]


def _replaced(node: ast.stmt, **fields: Any) -> ast.stmt:
    return type(node)(**vars(node) | fields)


def _statement(node: ast.stmt, path: str) -> Statement:
    def compiled(node: ast.stmt) -> CodeType:
        # Annotations are not evaluated, as they often name a library that is not here.
        flags = __future__.annotations.compiler_flag
        code: CodeType = compile(ast.Module([node], []), path, "exec", flags)
        return code

    beside, binds = None, []
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            binds = [name]
        case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]):
            binds = [(alias.asname or alias.name).partition(".")[0]]
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            binds = [name]
    if isinstance(node, ast.ImportFrom) and not node.level:
        beside = compiled(_replaced(node, level=1))
    return Statement(node.lineno, compiled(node), binds, beside)
