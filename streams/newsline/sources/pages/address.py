"""Chooses the address that names a page."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import SplitResult, urljoin, urlsplit

SCRIPT = re.compile(r"[a-z_]+\.(?:php|aspx?|jsp|cfm|cgi|do)|index\.html?")
SECTION = re.compile(
    r"articles?|blogs?|business|culture|economy|finance|health|latest|local|markets|money|news"
    r"|opinion|politics|posts?|press(?:-releases)?|science|sports?|story|stories|tech(?:nology)?"
    r"|world"
)
SHORT_NAME = re.compile(r"[a-z]+(?:-[a-z]+)?")
STORY_PATH = re.compile(r"[^\W_][-_]\w+[-_][^\W_]|\d{4}")
STORY_PARAMETER = re.compile(
    r"(?:(?:article|art|content|doc|item|news|post|story|a|n)[_-]?)?(?:id|no|nr)=."
    r"|(?:article|item|p|post|slug|story)=.",
    re.IGNORECASE,
)


def page_address(stated: Iterable[str], url: str) -> str:
    """Returns the first stated address, unless it is evidently shared by many stories."""
    addresses = []
    for link in (*stated, url):
        with suppress(ValueError):
            parts = urlsplit(address := urljoin(url, link.strip()))
            # Some sites name their home page as the canonical form of every article.
            is_page = parts.path.strip("/") or parts.query or link == url
            if link.strip() and parts.scheme in ("http", "https") and is_page:
                addresses.append(address)
    if not addresses:
        return ""
    specific = (_specific(urlsplit(addresses[0]), urlsplit(one)) for one in addresses[1:])
    return next(filter(None, specific), addresses[0])


def _specific(first: SplitResult, other: SplitResult) -> str:
    """Returns `other` without tracking parameters, if it names a story where `first` does not."""
    if first.query or first.netloc.removeprefix("www.") != other.netloc.removeprefix("www."):
        return ""
    path = first.path.rstrip("/")
    name = path.rpartition("/")[2].lower()
    if STORY_PATH.search(path):
        return ""
    query = "&".join(one for one in other.query.split("&") if STORY_PARAMETER.match(one))
    is_below = other.path.startswith(f"{path}/")
    rest = other.path.removeprefix(path)[:2000]
    is_story: object
    if SCRIPT.fullmatch(name) or SECTION.fullmatch(name):
        is_story = query or STORY_PATH.search(rest) or (is_below and "-" in rest)
    else:
        is_story = is_below and SHORT_NAME.fullmatch(name) and STORY_PATH.search(rest)
    return other._replace(query=query, fragment="").geturl() if is_story else ""
