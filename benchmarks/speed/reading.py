"""Times reading from a running web server: the search, parts of a long timeline, and the page."""

from __future__ import annotations

import shutil
import statistics
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import httpx
import psutil  # type: ignore[import-untyped, unused-ignore]
from playwright.sync_api import sync_playwright

from newsline.local.ports import usable_port
from newsline.local.supervisor import Supervisor
from newsline.processes.roles import role_child
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import NewslineError
from newsline_models.records import Entity
from speed.constructing import put_entities, put_timeline
from speed.corpus import Corpus
from speed.report import Readings
from speed.service import MB, Rig, fresh_service

HOST, SERVER = "127.0.0.1", "web server"
ENTITIES = 1_000_000
SHORT, LONG = 1000, 100_000
PAGED = 2000, 20_000
REPEATS, OPENINGS = 15, 3
PATIENCE_SECONDS = 300
FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]

Query = Mapping[str, str | int]

PARTS: dict[str, Query] = {
    "page": {"limit": 100},
    "period": {"from": "2025-02-01", "to": "2025-02-10"},
    "top": {"top": 20},
}
SEARCHES: dict[str, Query] = {
    "exact": {"q": f"Varnholt {LONG}"},
    "common": {"q": "steel"},
    "common and long": {"q": "International Holdings"},
    "rare": {"q": "rnhol"},
    "one letter": {"q": "e"},
    "two letters": {"q": "an"},
    "typo": {"q": "Varnhlot"},
    "common typo": {"q": "Internatoinal Holdings"},
    "no match": {"q": "Quixotic Zephyr Ltd"},
    "empty": {"q": ""},
    "kind": {"q": "ar", "kind": "person"},
}
TYPED = ("s", "sa", "sai", "said", "")
# Each gives the milliseconds until the frame after a change has been painted.
PAINTED = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector("#events .event")) await frame();
    await frame();
    return performance.now();
}"""
FILTERED = """async (text) => {
    const [started, box] = [performance.now(), document.getElementById("words")];
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""


def measure(corpus: Corpus) -> Readings:
    lines = (line for article in corpus.articles for line in article.text.split(". "))
    sentences = [line[:200] for line in lines if line.strip()] or ["Something happened"]
    with fresh_service(workers=0) as rig:
        for length in (SHORT, LONG, *PAGED):
            entity = Entity(id=f"varnholt-{length}", name=f"Varnholt {length}")
            put_timeline(rig.store, entity, length, sentences)
        with _serving(rig) as (api, server):
            readings = _parts(api) | _all_pages(api) | _opening(str(api.base_url), server)
        put_entities(rig.store, ENTITIES)
        with _serving(rig) as (api, server):
            return readings | _searches(api, server)


@contextmanager
def _serving(rig: Rig) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    port = usable_port(HOST, [0])
    arguments = ["serve", "--host", HOST, "--port", str(port)]
    with (
        Supervisor() as supervisor,
        httpx.Client(
            base_url=f"http://{HOST}:{port}", timeout=PATIENCE_SECONDS, trust_env=False
        ) as api,
    ):
        supervisor.start(role_child(SERVER, arguments, rig.service.addresses, DEFAULT_NAMESPACE))
        _await(api, "/healthz")
        yield api, psutil.Process(supervisor.pid(SERVER))


def _await(api: httpx.Client, path: str) -> float:
    """Returns the seconds until the path answers."""
    started = time.perf_counter()
    while time.perf_counter() < started + PATIENCE_SECONDS:
        with suppress(httpx.ConnectError):
            if api.get(path).is_success:
                return time.perf_counter() - started
        time.sleep(0.1)
    raise NewslineError(f"The web server did not answer {path} within {PATIENCE_SECONDS} s.")


def _milliseconds(api: httpx.Client, path: str, query: Query, status: int = 200) -> float:
    started = time.perf_counter()
    if (response := api.get(path, params=query)).status_code != status:
        raise NewslineError(f"{response.url} answered {response.status_code}.")
    return 1000 * (time.perf_counter() - started)


def _timeline(length: int) -> str:
    return f"/v1/entities/varnholt-{length}/timeline"


def _parts(api: httpx.Client) -> Readings:
    readings: Readings = {}
    for name, query in PARTS.items():
        pairs = [
            [_milliseconds(api, _timeline(length), query) for length in (SHORT, LONG)]
            for _ in range(REPEATS)
        ]
        short, long = map(statistics.median, zip(*pairs, strict=True))
        readings |= {f"short {name} ms": short, f"long {name} ms": long}
    return readings


def _all_pages(api: httpx.Client) -> Readings:
    def seconds(length: int) -> float:
        started = time.perf_counter()
        query: Query = {}
        while page := api.get(_timeline(length), params=query).json().get("next_page"):
            query = {"page": page}
        return time.perf_counter() - started

    return {f"{n:,} events s": statistics.median(seconds(n) for _ in range(3)) for n in PAGED}


def _opening(origin: str, server: psutil.Process) -> Readings:
    """Each opening has an empty browser cache. Only the last waits for all the events."""
    if not (chromium := shutil.which("chromium")):
        print("There is no `chromium` on PATH, so the page is not measured.", file=sys.stderr)
        return {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        session = browser.new_browser_cdp_session()

        def cpu_seconds() -> float:
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return float(sum(one["cpuTime"] for one in processes) + sum(server.cpu_times()[:2]))

        def opened(length: int) -> tuple[float, float]:
            for context in browser.contexts:
                context.close()
            page = browser.new_page(base_url=origin)
            page.wait_for_timeout(1000)  # for the browser's start and the last opening's requests
            before = cpu_seconds()
            page.goto(f"/?entity=varnholt-{length}", wait_until="commit")
            return page.evaluate(PAINTED) / 1000, cpu_seconds() - before

        short, long = ([opened(length) for _ in range(OPENINGS)] for length in (SHORT, LONG))
        page = browser.contexts[0].pages[0]
        page.locator("#progress").wait_for(state="hidden", timeout=1000 * PATIENCE_SECONDS)
        return {
            "short first rows s": statistics.median(seconds for seconds, _ in short),
            "first rows s": statistics.median(seconds for seconds, _ in long),
            "first rows CPU s": statistics.median(cpu for _, cpu in long),
            "all loaded s": page.evaluate("performance.now()") / 1000,
            "filter ms": statistics.median(page.evaluate(FILTERED, text) for text in TYPED),
        }


def _searches(api: httpx.Client, server: psutil.Process) -> Readings:
    readings, cpu = {"index s": _await(api, "/v1/entities")}, []
    for name, query in SEARCHES.items():
        before = sum(server.cpu_times()[:2])
        times = [_milliseconds(api, "/v1/entities", query) for _ in range(REPEATS)]
        cpu.append(1000 * (sum(server.cpu_times()[:2]) - before) / REPEATS)
        readings[f"{name} ms"] = statistics.median(times)
    unknown = (_milliseconds(api, "/v1/entities/Talmor Steal/timeline", {}, 404) for _ in range(5))
    return readings | {
        "search ms": max(readings[f"{name} ms"] for name in SEARCHES),
        "search CPU ms": max(cpu),
        "close matches ms": statistics.median(unknown),
        "server MB": server.memory_info().rss / MB,
    }
