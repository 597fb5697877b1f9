"""`python -m benchmarks NAME`."""

import asyncio
import sys
from importlib import import_module

asyncio.run(import_module(f"benchmarks.{sys.argv[1]}").main(*sys.argv[2:]))
