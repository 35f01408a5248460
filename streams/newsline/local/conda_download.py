"""The subprocess of `conda.py`. It prints progress to stderr, and a failure's cause to stdout."""

import asyncio
import hashlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler
from rattler import Client, Config, Gateway, Subdir, VirtualPackage
from rattler.package_streaming import download_to_path, extract, extract_tar_bz2
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress

from newsline.local.errors import FetchError

CHANNEL = "conda-forge"
TIMEOUT_SECONDS = 1800  # for a whole request, and the JDK is large


async def install(spec: str, folder: Path, scratch: Path, client: Client) -> None:
    records = await rattler.solve(
        [CHANNEL],
        [spec],
        gateway=Gateway(scratch / "index", client=client),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"  {len(records)} packages, {megabytes:.0f} MB", file=sys.stderr)
    await rattler.install(records, folder, cache_dir=scratch / "packages", client=client)


async def unpack(spec: str, folder: Path, scratch: Path, client: Client) -> None:
    gateway = Gateway(scratch / "index", client=client)
    found = await gateway.query([CHANNEL], [Subdir.current(), "noarch"], [spec], recursive=False)
    records = [record for subdir in found for record in subdir]
    if not records:
        raise FetchError(f"no {spec} for {Subdir.current()}")
    record = max(records, key=lambda record: (record.build_number, record.file_name))

    archive = scratch / record.file_name
    archive.touch()
    columns = (f"  {record.file_name}", BarColumn(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        bar = progress.add_task("", total=record.size)
        download = asyncio.create_task(download_to_path(client, record.url, archive))
        while not download.done():
            await asyncio.wait([download], timeout=0.1)
            progress.update(bar, completed=archive.stat().st_size)
        download.result()
    if hashlib.sha256(archive.read_bytes()).digest() != record.sha256:
        raise FetchError(f"{record.file_name} arrived with the wrong checksum")
    if archive.suffix == ".conda":
        extract(archive, folder)
    else:
        with archive.open("rb") as stream:  # despite its signature, extract_tar_bz2 refuses a Path
            extract_tar_bz2(stream, str(folder))  # type: ignore[arg-type]


def main(action: str, spec: str, folder: Path) -> int:
    fetch = {"install": install, "unpack": unpack}[action]
    try:
        # The shared rattler configuration holds the user's mirrors and proxies.
        config = Config.load_from_default_locations("newsline")
        client = Client.from_config(config, timeout=TIMEOUT_SECONDS)
        with TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
            asyncio.run(fetch(spec, folder, Path(scratch), client))
    except Exception as error:  # rattler's errors share no base class
        print(f"{CHANNEL}: {' '.join(str(error).split())}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
