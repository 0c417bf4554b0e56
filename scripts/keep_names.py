"""Adds today's public Python names to tests/data/python-names.txt. It never takes one away.

Run it before a release: python -m scripts.keep_names
"""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
KEPT = ROOT / "tests" / "data" / "python-names.txt"


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        source = ast.unparse(statement)
        if "= TypeVar(" in source or "= logging.getLogger(" in source:
            return []
        if source.startswith("__all__"):
            return list(ast.literal_eval(statement.value))
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return []


def public_names() -> set[str]:
    """Each as "module:name"."""
    return {
        f"{'.'.join(path.relative_to(ROOT).with_suffix('').parts).removesuffix('.__init__')}:{name}"
        for package in ("bot", "cogs")
        for path in (ROOT / package).rglob("*.py")
        for statement in ast.parse(path.read_bytes()).body
        for name in _defined_by(statement)
        if not name.startswith("_")
    }


if __name__ == "__main__":
    names = public_names().union(KEPT.read_text("utf-8").split())
    KEPT.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
