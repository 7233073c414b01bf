"""Time `make book` from cold and after an edit, in a copy, and write the figures into README.md."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = Path(__file__).with_name("README.md")
TABLE = re.compile(r"(?s)(?<=<!-- make bench-book writes what follows -->\n).*?(?=\n## )")
PAGES = "theorem", "study"  # One of each part. The second has the slowest cells of the book.
# What is added to a page, and the largest share of a cold build that this may cost.
EDITS = {
    "the prose": ("\nOne more sentence.\n", 0.15),
    "a cell": ("\n```{code-cell} ipython3\n1 + 1\n```\n", 0.25),
}


def time_build(copy: Path) -> float:
    command = "make", "book", f"VENV={sys.prefix}", f"--old-file={sys.prefix}/has-book"
    start = time.perf_counter()
    subprocess.run(command, cwd=copy, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure(copy: Path) -> tuple[list[str], bool]:
    """Give the rows of the table, and whether every target is met."""
    cold = time_build(copy)
    rows = [f"| From an empty cache, on {os.cpu_count()} cores | {cold:.1f} s | 100% | |"]
    met = True
    for name, (addition, target) in EDITS.items():
        for page in PAGES:
            with (copy / f"chapters/{page}.md").open("a", encoding="utf-8") as file:
                file.write(addition)
            warm = time_build(copy)
            share = warm / cold
            met &= share <= target
            edit = f"After an edit to {name} of `{page}.md`"
            rows.append(f"| {edit} | {warm:.1f} s | {share:.0%} | {target:.0%} |")
    return rows, met


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "book")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "_build", "my-notebooks"))
        rows, met = measure(copy)
    table = "\n".join(
        ["", "| `make book` | Time | Share | At most |", "|---|--:|--:|--:|", *rows, ""]
    )
    README.write_text(TABLE.sub(table, README.read_text("utf-8"), count=1), "utf-8")
    print(table)
    if not met:
        sys.exit("A target is missed.")


if __name__ == "__main__":
    main()
