"""A MapReduce security scanner. `amr.pipeline` shows the whole scan in order."""

__version__ = "0.1.0"
