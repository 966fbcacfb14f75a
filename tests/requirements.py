"""What to do when a test needs something that this machine lacks."""

import os

import pytest


def unavailable(reason):
    """Skip on a user's machine; fail in CI, which installs everything."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason} (nothing may skip in CI)")
    pytest.skip(reason)
