"""Measures this package against its peers. Run `python -m benchmarks`; see docs/performance.md."""

import os

# The peers read these when they are first imported.
os.environ["RAYON_NUM_THREADS"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"
