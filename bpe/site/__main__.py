"""`python -m bpe.site types` writes the page's generated files. Other commands are `bpe`'s."""

import sys

from bpe.cli import main
from bpe.site.typescript import write_typescript
from bpe.site.workspace import WEB_SOURCES

if __name__ == "__main__":
    if sys.argv[1:] != ["types"]:
        sys.exit(main())
    write_typescript(WEB_SOURCES)
