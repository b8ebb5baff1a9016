"""The measurements of docs/safety.md, other than the generator. Each module is a command."""
