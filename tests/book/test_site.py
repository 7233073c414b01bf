"""The built pages, read as files."""

from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from built import PAGES, ROOT

from machinery.statements import read_statements


@pytest.fixture(scope="module")
def pages(site):
    paths = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in paths}


def test_no_link_is_dead(pages):
    ids = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    dead, checked = [], 0
    for path, soup in pages.items():
        for tag in soup.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                checked += 1
                if not target.is_file() or (url.fragment and url.fragment not in ids[target]):
                    dead.append((path.name, url.geturl()))
    assert checked
    assert not dead


@pytest.mark.parametrize("name", PAGES)
def test_page(site, pages, name):
    soup = pages[site / f"{name}.html"]
    ids = [tag["id"] for tag in soup.select("article [id]")]
    assert len(ids) == len(set(ids))
    assert all(len(image["alt"].split()) > 5 for image in soup.select("article img"))
    assert all(part["lang"] == "fr" for part in soup.select(".french"))
    assert not soup.select(".stderr")
    assert str(ROOT) not in str(soup)
    assert bool(soup.select("a[href='../book.pdf']")) == (site / "book.pdf").exists()


def test_only_the_book_is_published(site, pages):
    names = {path.relative_to(site).with_suffix("").as_posix() for path in pages}
    assert names - {"index", "search", "genindex"} == set(PAGES)


def test_the_map_has_every_statement_under_its_number(pages):
    boxes = (box for soup in pages.values() for box in soup.select(".proof[id]"))
    shown = {box["id"]: box.select_one(".caption-number").text.strip() for box in boxes}
    statements = read_statements(ROOT)
    assert shown == {label: f"{s.kind.title()} {s.number}" for label, s in statements.items()}
