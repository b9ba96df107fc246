"""Serving the dashboard: who may enter, what is offered, and how jobs run."""
