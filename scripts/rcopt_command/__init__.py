"""The rcopt command: reports what the plugin did, and checks models."""

from pathlib import Path

# The checkout, or lib/rcopt of an installed tree.
HOME = Path(__file__).resolve().parents[2]


class UserError(Exception):
    """A fault in what the user gave. It is printed without a traceback."""
