"""Formats a log message as one line of JSON, for log collectors."""

from __future__ import annotations

import json
import os
import traceback
from datetime import UTC, datetime


def log_line(
    level: str, message: str, logger: str = "newsline", fault: BaseException | None = None
) -> str:
    fields = {
        "time": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "level": level,
        "logger": logger,
        "pid": os.getpid(),
        "message": message,
    }
    if fault is not None:
        fields["traceback"] = "".join(traceback.format_exception(fault))
    return json.dumps(fields)  # ASCII only, so quoted text cannot control a terminal
