"""`spacy-summ` with a wrong mimetypes table, and an /api/summarize whose `title` injects faults."""

import mimetypes
import multiprocessing
import os
import time
from pathlib import Path

from spacy_summ.apps.cli import main
from spacy_summ.apps.web import tasks
from spacy_summ.errors import require_extra

summarize_texts = tasks.summarize_texts


def summarize_with_faults(request):
    match request.title:
        case "block":  # until the PID file in the directory `query` is deleted
            pid_path = Path(request.query, str(os.getpid()))
            pid_path.touch()
            while pid_path.exists():
                time.sleep(0.02)
        case "exit":
            os._exit(1)
        case "raise":
            raise KeyError(request.text)
        case "import":
            with require_extra("files", "PDF"):
                import missing_package  # noqa: F401
    return summarize_texts(request)


# Spawned workers import this module too.
tasks.summarize_texts = summarize_with_faults

if __name__ == "__main__":
    for extension in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", extension)
    multiprocessing.set_start_method(os.environ.get("START_METHOD"))
    main()
