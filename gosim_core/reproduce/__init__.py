"""What it takes to repeat a result: Python lines, a command, a methods paragraph, saved settings."""
