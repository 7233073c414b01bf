"""Run sphinx-autobuild, which has no option to keep a browser from showing an old copy."""

from functools import partial

import uvicorn
from sphinx_autobuild.__main__ import main

if __name__ == "__main__":
    uvicorn.run = partial(uvicorn.run, headers=[("Cache-Control", "no-store")])
    main()
