"""Benchmarks against other libraries. They are not part of the package."""

import os

# Limit every library to one thread. This must run before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
