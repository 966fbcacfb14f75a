"""Work that outlives a request: the queue, the worker, and what it runs."""
