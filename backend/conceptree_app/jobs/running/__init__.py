"""A worker: it takes jobs, watches the processes that do them, and recovers lost ones."""
