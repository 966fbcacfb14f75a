"""What the service and the command line ask of the library: a module for each job.

Beside these they may import only `core`'s shared records, `pipeline` and `exports`, and
import-linter holds them to that. No module here loads PyTorch until a call needs it.
"""
