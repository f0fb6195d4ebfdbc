"""Running jobs on a Dask cluster whose workers share our file system."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..core.errors import VmweError
from .folder import Job
from .loading import PipelineChoice
from .processes import run_here
from .resident import annotate
from .settings import Settings

CONNECT_SECONDS = 10


def run_on_cluster(
    address: str, jobs: Sequence[Job], choice: PipelineChoice
) -> Iterator[Exception | None]:
    """As each job ends, yield its failure or None. Dask reruns a lost worker's jobs."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise VmweError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise VmweError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        # A pipeline that cannot load is one error, not one a file.
        client.submit(annotate, choice, [], Settings(), pure=False).result()
        futures = {client.submit(partial(_run, job, choice), pure=False): job for job in jobs}
        for future in as_completed(list(futures), loop=client.loop):
            job = futures.pop(future)
            failure: Exception | None = None
            if future.cancelled():
                raise VmweError("The scheduler went away. Run the command again to continue.")
            try:
                future.result()
            except KilledWorker:
                failure = VmweError(f"{job.source}: every worker that tried it died.")
            except (VmweError, OSError) as error:
                failure = error
            yield failure


def _run(job: Job, choice: PipelineChoice) -> None:
    if not job.is_done:
        job.run(partial(run_here, choice))
