"""Imported by the fork server, so that workers inherit the imports and the default pipelines."""

import gc

from .app import create_request_handler

create_request_handler()
gc.collect()
# Otherwise a worker's garbage collector would write to the shared pages, and so copy them.
gc.freeze()
