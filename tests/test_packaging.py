"""setup.cfg lists every package, data file and imported library."""

import ast
import configparser
import re
import sys
from importlib.metadata import packages_distributions

import pytest

from support import ROOT

PACKAGE_DIRECTORY = ROOT / "spacy_summ"


@pytest.fixture(scope="module")
def setup_config():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(ROOT / "setup.cfg", "utf-8")
    return parser


def normalize_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_package_is_listed(setup_config):
    expected = {
        ".".join(path.parent.relative_to(ROOT).parts) for path in PACKAGE_DIRECTORY.rglob("*.py")
    }
    assert set(setup_config["options"]["packages"].split()) == expected | {"spacy_summ.configs"}


def test_every_data_file_is_listed(setup_config):
    listed_paths = set()
    for package, patterns in setup_config["options.package_data"].items():
        directory = ROOT / package.replace("spacy_summ.configs", "configs").replace(".", "/")
        for pattern in patterns.replace(",", " ").split():
            listed_paths.update(directory.glob(pattern))
    data_paths = {
        path
        for directory in (PACKAGE_DIRECTORY, ROOT / "configs")
        for path in directory.rglob("[!.]*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    }
    assert data_paths - listed_paths == set()


def test_every_imported_library_is_declared(setup_config):
    extras = setup_config["options.extras_require"]
    requirements = setup_config["options"]["install_requires"].split()
    for extra in extras.keys() - {"test", "lint", "browser", "peers"}:
        requirements += extras[extra].split()
    declared = set(map(normalize_name, requirements))

    modules = set()
    for path in PACKAGE_DIRECTORY.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    # Only installed libraries can be mapped to their distributions; CI installs every extra.
    undeclared = {
        module
        for module, distributions in packages_distributions().items()
        if module in modules - sys.stdlib_module_names - {"spacy_summ"}
        and declared.isdisjoint(map(normalize_name, distributions))
    }
    assert undeclared == set()
