"""Says in plain words why a connection failed, without quoting what the other side sent."""

from __future__ import annotations

import os
import socket
import ssl


def root_cause(error: BaseException) -> BaseException:
    while not isinstance(error, ssl.SSLError) and (cause := error.__cause__ or error.__context__):
        error = cause
    return error


def plain_cause(error: BaseException) -> str:
    match root := root_cause(error):
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted: {root.verify_message}"
        case ssl.SSLEOFError() | ssl.SSLZeroReturnError():
            return "it hung up while the secure connection was being set up"
        case ssl.SSLError():
            return "no secure connection could be set up; the port may not use TLS"
        case socket.gaierror():
            return "its name cannot be looked up"
        case ConnectionRefusedError():
            return "nothing is listening there"
        case TimeoutError():
            return "it did not answer in time"
        case OSError(errno=int(number)) if not isinstance(root, ConnectionError):
            return os.strerror(number).lower()
    return "the connection was cut off"
