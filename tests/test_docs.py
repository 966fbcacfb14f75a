"""The docs lead nowhere that does not exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("model/**/*.md")])
PAGE_BY_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda x: x.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@PAGE_BY_PAGE
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("name", ["architecture.md", "development.md"])
def test_the_code_is_where_the_docs_say(name):
    text = prose(ROOT / "docs" / name).partition("## Real data")[0]
    homes = [ROOT / x for x in ("", "model/conceptree", "backend/conceptree_app", "frontend")]
    paths = set(re.findall(r"`([\w/]+(?:/|\.(?:py|toml)))`", text)) - {"dist/"}
    assert paths
    assert [x for x in paths if not any((home / x).exists() for home in homes)] == []


@PAGE_BY_PAGE
def test_modules_that_commands_run_exist(page):
    for module in re.findall(r"-m ((?:conceptree|tests)[\w.]*)", page.read_text("utf-8")):
        homes = [ROOT / home / module.replace(".", "/") for home in ("", "model", "backend")]
        assert any(x.with_suffix(".py").exists() or (x / "__main__.py").exists() for x in homes)
