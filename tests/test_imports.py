"""Imports follow the data flow, including absolute ones and those in functions or for typing."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from support import ROOT

# Each part may import only parts of earlier layers.
LAYERS = [
    "errors",
    "validation pipeline_cache",
    "algorithms",
    "text",
    "io metrics",
    "pipeline",
    "keyphrases",
    "models",
    "config",
    "dispatch",
    "api",
    "evaluation integrations",
    "training",
    "apps",
    "__init__ __main__",
]
LAYER_INDICES = {part: index for index, parts in enumerate(LAYERS) for part in parts.split()}


def build_import_graph(package_directory):
    """Map the name of each module to the names of the package's modules that it imports."""
    paths = {}
    for path in package_directory.rglob("*.py"):
        parts = path.relative_to(package_directory.parent).with_suffix("").parts
        paths[".".join(parts).removesuffix(".__init__")] = path, ".".join(parts[:-1])
    graph = {}
    for module, (path, package) in paths.items():
        imported = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                names = (f"{base}.{alias.name}" for alias in node.names)
                imported.update(name if name in paths else base for name in names)
        graph[module] = imported & paths.keys()
    return graph


def get_part(module):
    return [*module.split("."), "__init__"][1]


def test_no_module_imports_a_later_layer():
    violations = [
        (module, imported)
        for module, imports in build_import_graph(ROOT / "spacy_summ").items()
        for imported in imports
        if get_part(imported) != get_part(module)
        and LAYER_INDICES[get_part(imported)] >= LAYER_INDICES[get_part(module)]
    ]
    assert not violations


def test_modules_have_no_import_cycle():
    graph = build_import_graph(ROOT / "spacy_summ")
    # A cycle raises CycleError, which lists its modules.
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


@pytest.mark.parametrize(
    "statement",
    ["import sample.a", "from sample import a", "from .a import x", "def f(): from . import a"],
)
def test_import_graph_has_every_form_of_import(tmp_path, statement):
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample" / "a.py").write_text("from . import b")
    (tmp_path / "sample" / "b.py").write_text(statement)
    graph = build_import_graph(tmp_path / "sample")
    assert graph == {"sample.a": {"sample.b"}, "sample.b": {"sample.a"}}
