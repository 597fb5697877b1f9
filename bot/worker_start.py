"""What the worker process does first. Apart from `bot.worker`, so that it need not load asyncio."""

import multiprocessing
import os
import signal
import threading


def start() -> None:
    # Pillow's default blocks of 16 MB are kept by the allocator long after a picture is done.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "1m")
    # The bot says when to stop. If it is killed outright, the worker must not linger.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
