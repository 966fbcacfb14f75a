"""The queues, and each change of an analysis's status."""
