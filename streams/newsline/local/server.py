"""A local server that is set up and can be handed to a supervisor."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from newsline.local.child import Child
from newsline.local.errors import ProcessError


@dataclass(frozen=True)
class Server:
    address: str
    child: Child
    answers: Callable[[], bool]

    def wait_ready(self, timeout: float = 120.0) -> None:
        """Returns once the started child serves requests."""
        deadline = time.monotonic() + timeout
        while self.child.status() is None:
            if self.answers():
                return
            if time.monotonic() >= deadline:
                raise ProcessError(
                    f"{self.child.name} did not answer at {self.address} within {timeout:g} s."
                    f"{self.child.log_tail()}"
                )
            time.sleep(0.05)
        raise ProcessError(f"{self.child.ending()} before it was ready.{self.child.log_tail()}")
