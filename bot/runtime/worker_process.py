"""The worker process itself: runs each job that arrives, and sends back its result or exception."""

import pickle
import signal
import sys
import traceback
from contextlib import suppress


def serve() -> None:
    """Ends when the bot does, since that closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the bot says when to stop
    with suppress(EOFError, BrokenPipeError):
        while True:
            _serve_one()


def _serve_one() -> None:
    """A function of its own, so that a job's memory is free before the next one is read."""
    job = pickle.load(sys.stdin.buffer)
    try:
        outcome = True, job()
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not pickle
        outcome = False, error
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
