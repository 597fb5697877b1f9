"""The map: positions, deployment and movement."""
