"""Where designs come from: the notation, files and the built-in ships."""
