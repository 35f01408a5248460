"""Reads web addresses, and keeps their credentials to themselves."""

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
    """An http(s) URL without its fragment. `base` resolves a relative one."""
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
    # A password with a slash in it is one way to get here.
    harmless = shown(UP_TO_LAST_AT.sub(r"\1", address))
    raise RefusedAddress(f"{harmless[:200]!r} is not an http or https address")


def shown(url: URL | str) -> str:
    """Without the user, the password and the values of parameters such as `api_key`."""
    return SECRET_PARAMETER.sub(r"\1***", USER_AND_PASSWORD.sub(r"\1", str(url)))


def anonymous(url: URL) -> URL:
    return url.copy_with(userinfo=b"")


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def followed(source: URL, link: str) -> URL:
    """Where a link or redirect leads. Credentials go along only to the server they are for."""
    target = web_url(link, anonymous(source))
    same_server = (target.host, target.port) == (source.host, source.port)
    if same_server and target.scheme in (source.scheme, "https") and not target.userinfo:
        return target.copy_with(userinfo=source.userinfo)
    return target
