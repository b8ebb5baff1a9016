"""Writes random programs on real libraries, and compares them with and without the plugin."""
