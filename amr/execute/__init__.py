"""Running stage functions: on Ray, or inline in child processes."""
