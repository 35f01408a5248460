"""Parses web addresses, and keeps their credentials out of messages and from other servers."""

from __future__ import annotations

import re

from httpx import URL, InvalidURL

from newsline.outbound.errors import RefusedAddress

MAX_URL_CHARACTERS = 4096
USER_AND_PASSWORD = re.compile(r"^([^/?#]*//)?[^/?#]*@")
UP_TO_LAST_AT = re.compile(r"^([^/?#]*//)?.*@", re.DOTALL)
SECRET_PARAMETER = re.compile(
    r"([?&;][^=&;]*(?:auth(?!or)|authoriz|credential|jwt|key(?!word)|pass|pwd|secret|session"
    r"|sig|token)[^=&;]*=)[^&;#]+",
    re.IGNORECASE,
)


def web_url(address: str, base: URL | None = None) -> URL:
    """Parses an http(s) URL and drops its fragment. A relative URL is resolved against `base`."""
    try:
        url = base.join(address.strip()) if base else URL(address.strip())
        usable = (
            url.scheme in ("http", "https")
            and re.fullmatch(rb"[\w.:-]+", url.raw_host)
            and url.host
            and (url.port is None or 0 < url.port < 2**16)
            and len(address) <= MAX_URL_CHARACTERS
        )
        if usable:
            return url.copy_with(raw_path=url.raw_path, fragment=None)
    except (InvalidURL, ValueError):
        pass
    # A password with a slash makes the URL invalid, so hide everything up to the last @.
    harmless = shown(UP_TO_LAST_AT.sub(r"\1", address))
    raise RefusedAddress(f"{harmless[:200]!r} is not an http or https address")


def shown(url: URL | str) -> str:
    """Returns the URL for display, without user, password or values such as `api_key`'s."""
    return SECRET_PARAMETER.sub(r"\1***", USER_AND_PASSWORD.sub(r"\1", str(url)))


def anonymous(url: URL) -> URL:
    return url.copy_with(userinfo=b"")


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def followed(source: URL, link: str) -> URL:
    """Resolves a link or redirect. Credentials are kept only if it stays on the same server."""
    target = web_url(link, anonymous(source))
    same_server = (target.host, target.port) == (source.host, source.port)
    if same_server and target.scheme in (source.scheme, "https") and not target.userinfo:
        return target.copy_with(userinfo=source.userinfo)
    return target
