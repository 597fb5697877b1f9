"""Pictures, drawn in the worker process. Nothing here imports Discord, to keep it small."""
