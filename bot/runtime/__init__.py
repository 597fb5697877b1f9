"""What runs beside the commands: message delivery, timers and the worker process."""
