import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulewright.errors import RulewrightError, TooLarge
from rulewright.files.documents import read
from rulewright.web.lanes import Busy, Lane


def run(coroutine):
    """In a thread of its own, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_lane_works_elsewhere_at_low_priority_within_its_folder_and_can_be_cancelled(tmp_path):
    async def scene(lane):
        worker = await lane.run(os.getpid)
        assert os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, 0)
        with pytest.raises(RulewrightError, match="outside the folder"):
            await lane.run(read, tmp_path / "beside.toml")
        sleeping = asyncio.create_task(lane.run(time.sleep, 60))
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await lane.run(os.getpid)
        sleeping.cancel()
        async with asyncio.timeout(20):
            while Path(f"/proc/{worker}").exists():
                await asyncio.sleep(0.01)

    lane = Lane(tmp_path / "served", size=1, seconds=60, queue=0)
    try:
        run(scene(lane))
    finally:
        lane.close()


def test_a_call_is_stopped_at_the_time_limit(tmp_path):
    with pytest.raises(TooLarge, match=r"limit of 0\.01 seconds"):
        run(Lane(tmp_path, size=1, seconds=0.01, queue=0).run(time.sleep, 60))
