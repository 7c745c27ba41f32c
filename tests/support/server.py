"""A server subprocess on loopback, and a client of it."""

import subprocess
import sys
from contextlib import contextmanager

import requests

from . import require_package


@contextmanager
def run_server(*arguments, program=("-m", "spacy_summ"), **popen_options):
    """Yield the URL and the process of `serve`."""
    require_package("fastapi")
    command = [sys.executable, *program, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen_options) as process:
        try:
            yield process.stdout.readline().split()[2], process
        finally:
            process.terminate()


def send_request(method, url, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, url, timeout=60, **options)


def post_json(server, name, **body):
    return send_request("POST", f"{server}/api/{name}", json=body)
