"""Health probes, status and metrics."""

from __future__ import annotations

import msgspec
from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from newsline.delivery.status import Status
from newsline.store import meters
from newsline.web.backend import Shared
from newsline.web.metrics import Metrics
from newsline.web.replies import answers, problem, reply
from newsline_models.errors import NewslineError

router = APIRouter(tags=["health"])


class Health(msgspec.Struct, frozen=True):
    status: str = "ok"


@router.get("/healthz", responses=answers(Health))
async def is_alive() -> Response:
    """Liveness probe. It needs no token and contacts no other server."""
    return reply(Health())


@router.get("/readyz", responses=answers(Health))
def is_ready(backend: Shared) -> Response:
    """Readiness probe. Returns 200 if Kafka and Redis respond and every stage is at work."""
    try:
        stages = backend.status().stages
    except NewslineError:  # this route needs no token, so hide the servers' addresses
        return problem(503, "Kafka or Redis is not ready. See /v1/status for details.")
    if idle := [name for name, stage in stages.items() if not stage.workers]:
        return problem(503, f"No worker runs: {', '.join(idle)}.")
    if stalled := [name for name, stage in stages.items() if stage.stalled]:
        return problem(503, f"Stalled: {', '.join(stalled)}. See /v1/status for details.")
    return reply(Health())


@router.get("/v1/status", responses=answers(Status))
def read_status(backend: Shared) -> Response:
    """What `newsline status --format json` prints."""
    return reply(backend.status())


@router.get("/metrics", response_class=PlainTextResponse)
def read_metrics(backend: Shared) -> Response:
    """Returns metrics in the Prometheus text format."""
    status = backend.status()
    readings = meters.read(backend.store, status.stages)
    metrics = generate_latest(Metrics(status, readings, backend.relay.subscribers))
    return Response(metrics, headers={"Content-Type": CONTENT_TYPE_LATEST})
