"""The worker process itself. Apart from `bot.worker`, so that it need not load asyncio."""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection


def serve(pipe: Connection) -> None:
    """Run each job that arrives, and send back its result or its exception."""
    # Pillow's default blocks of 16 MB are kept by the allocator long after a picture is done.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "1m")
    # The bot says when to stop. If it is killed outright, the worker must not linger.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            try:
                outcome = True, job()
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback does not pickle
                outcome = False, error
            pipe.send(outcome)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
