"""Small changes to the kernel's source, each of which drops or weakens one check."""

import ast
import copy
import gc
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

KERNEL = Path(__file__).resolve().parents[2] / "cgtproof" / "kernel"

_NAMES = {"lt": "le", "le": "lt", "all": "any", "any": "all"}
_BOUNDS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


class Function(NamedTuple):
    """A function or method of the kernel, with all that is nested in it."""

    path: Path
    qualname: str
    tree: ast.FunctionDef

    @property
    def name(self) -> str:
        module = ".".join(self.path.relative_to(KERNEL).with_suffix("").parts)
        return f"{module}.{self.qualname}"

    def place(self, statement: ast.stmt) -> str:
        """A name for a statement that outlasts changes to the rest of the file."""
        return f"{self.name}: {_head(statement)}"

    def install(self, tree: ast.FunctionDef, live: dict[tuple[str, str], FunctionType]) -> None:
        """Give the imported function this body, so that every reference to it sees the change."""
        module = compile(ast.fix_missing_locations(ast.Module([tree], [])), self.path, "exec")
        live[str(self.path), self.qualname].__code__ = next(
            code
            for code in module.co_consts
            if isinstance(code, CodeType) and code.co_name == tree.name
        )


class Mutant(NamedTuple):
    name: str
    function: Function
    place: str
    old: ast.AST
    new: ast.AST

    def tree(self) -> ast.FunctionDef:
        return copy.deepcopy(self.function.tree, {id(self.old): self.new})


def functions() -> Iterator[Function]:
    for path in sorted(KERNEL.rglob("*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            is_class = isinstance(node, ast.ClassDef)
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef):
                    prefix = f"{getattr(node, 'name', '')}." if is_class else ""
                    yield Function(path, prefix + member.name, member)


def live_functions() -> dict[tuple[str, str], FunctionType]:
    """Every imported function, by file and name, however it is wrapped."""
    found = [f for f in gc.get_objects() if type(f) is FunctionType]
    return {(f.__code__.co_filename, f.__code__.co_qualname): f for f in found}


def mutants() -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    for function in functions():
        for statement, old in _nodes(function.tree, function.tree):
            for change, new in _changes(old):
                name = f"{function.name}: {change}"
                seen[name] += 1
                name += f" ({seen[name]})" if seen[name] > 1 else ""
                yield Mutant(name, function, function.place(statement), old, new)


def with_probes(function: Function) -> ast.FunctionDef:
    """The function, with each statement noting in the builtin `probed` that it ran."""
    tree = copy.deepcopy(function.tree)
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                probes = [ast.parse(f"probed[{function.place(s)!r}] = 1").body[0] for s in block]
                setattr(node, field, [s for pair in zip(probes, block, strict=True) for s in pair])
    return tree


def _head(node: ast.AST) -> str:
    line = ast.unparse(node).partition("\n")[0]
    return line if len(line) <= 70 else line[:67] + "..."


def _nodes(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[ast.stmt, ast.AST]]:
    """Each node below this one, with the innermost statement that holds it."""
    types = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in [child for child in ast.iter_child_nodes(node) if child not in types]:
        inner = child if isinstance(child, ast.stmt) else statement
        yield inner, child
        yield from _nodes(child, inner)


def _changes(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.Expr(ast.Call(ast.Name("require"), [condition, _])):
            yield f"skip require {_head(condition)}", ast.Pass()
        case ast.Raise() | ast.Return(ast.Constant(False)) | ast.Continue():
            yield f"skip {_head(node)}", ast.Pass()
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.AugAssign():
            yield f"skip {_head(node)}", ast.Pass()
        case ast.BoolOp(_, parts):
            for part in parts:
                rest = [p for p in parts if p is not part]
                new = _but(node, values=rest) if len(rest) > 1 else rest[0]
                yield f"drop {_head(part)}", new
        case ast.Call(ast.Name("and_" | "or_"), parts) if len(parts) > 1:
            for part in parts:
                yield f"drop {_head(part)}", _but(node, args=[p for p in parts if p is not part])
        case ast.List(parts, ast.Load()) if len(parts) > 1:
            for part in parts:
                yield f"drop {_head(part)}", _but(node, elts=[p for p in parts if p is not part])
        case ast.Call(ast.Name("implies"), [hypothesis, conclusion]):
            yield f"drop hypothesis {_head(hypothesis)}", conclusion
        case ast.Call(ast.Name("fresh"), [like, _]):
            yield f"reuse the name {_head(like)}", like
        case ast.Call(ast.Name(name)) if name in _NAMES:
            other = ast.Name(_NAMES[name], ast.Load())
            yield f"{other.id} in {_head(node)}", _but(node, func=other)
        case ast.Compare(_, bounds):
            for bound in [b for b in bounds if type(b) in _BOUNDS]:
                new = _but(node, ops=[_BOUNDS[type(b)]() if b is bound else b for b in bounds])
                yield f"write {_head(new)}", new
        case ast.comprehension(ifs=[condition]):
            yield f"drop filter {_head(condition)}", _but(node, ifs=[])
        case ast.match_case(guard=ast.expr() as guard):
            yield f"drop guard {_head(guard)}", _but(node, guard=None)


def _but(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
