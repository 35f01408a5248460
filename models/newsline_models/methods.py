"""The selectable methods. Importing this loads no model."""

from __future__ import annotations

import hashlib
from typing import Literal, get_args

from newsline_models.shipped import model_files

Method = Literal["default", "tc+lcv1", "tc+lcv2", "tc+dsc", "tc+lcv2+dsc", "binary", "alignment"]
METHODS: tuple[Method, ...] = get_args(Method)

# Raise this when a change to the rules alters annotations or clusters, so that workers refuse to
# mix the new results into a namespace that holds the old.
RULES_VERSION = 1


def fingerprint(method: Method) -> str:
    """Identifies the method together with its rules and the models in use."""
    digest = hashlib.blake2b(str(RULES_VERSION).encode(), digest_size=6)
    for path in model_files():
        digest.update(path.read_bytes())
    return f"{method}:{digest.hexdigest()}"
