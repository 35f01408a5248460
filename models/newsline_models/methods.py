"""The selectable methods."""

from __future__ import annotations

from typing import Literal, get_args

Method = Literal["default"]
METHODS: tuple[Method, ...] = get_args(Method)
