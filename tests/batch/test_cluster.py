"""Against a real `dask scheduler` and `dask worker`, on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.batch.stand_in import ENVIRONMENT, until

pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's process and address. Its two workers run in another folder than the job."""
    home = tmp_path / "cluster"
    home.mkdir()
    file = home / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *common]
            process = subprocess.Popen(
                command, cwd=home, env=ENVIRONMENT, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            dask("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", home)
        yield scheduler, address


def test_a_job_outlives_a_worker_and_reports_a_lost_scheduler(desk, cluster):
    scheduler, address = cluster
    Path("more.jsonl").write_text('{"text": "I ran because of it."}\n' * 40 + '{"text": 1}\n')
    job, worker = desk.launch_to_gate("more.jsonl", "-o", "out", "--scheduler", address)
    os.kill(worker, signal.SIGKILL)
    desk.open_gate()
    said = job.communicate(timeout=120)[1]
    assert job.returncode == 1 and "Error: more.jsonl: line 41" in said
    expected = desk.run("more.jsonl", "texts.jsonl").stdout
    assert Path("out").read_text() == expected and len(expected.splitlines()) == 47

    for name in ("gate", "gate.pid", "out"):
        Path(name).unlink()
    job, _ = desk.launch_to_gate("more.jsonl", "-o", "out", "--scheduler", address)
    scheduler.kill()
    said = job.communicate(timeout=120)[1]
    assert job.returncode == 2 and "Traceback" not in said
    assert f"Error: {address}: lost the Dask scheduler" in said
    desk.open_gate()
    desk.run("more.jsonl", "texts.jsonl", "-o", "out", "--resume")
    assert Path("out").read_text() == expected
