import os
import shutil

import pytest
import spacy

from support import require_package, skip_or_fail
from support.server import run_server

# Before any test imports a framework, so that none sends telemetry or traces.
os.environ.update(HAYSTACK_TELEMETRY_ENABLED="false", LANGSMITH_TRACING_V2="false")


@pytest.fixture
def trained_nlp():
    require_package("en_core_web_sm")
    return spacy.load("en_core_web_sm")


@pytest.fixture
def files_extra():
    for package in ("trafilatura", "pypdfium2", "docx", "pyarrow"):
        require_package(package)


@pytest.fixture(scope="module")
def server():
    with run_server() as (url, _):
        yield url


@pytest.fixture
def nginx_path():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or skip_or_fail("no nginx")
