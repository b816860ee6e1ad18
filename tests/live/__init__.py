"""The end-to-end tests and the probes, on a real account: see docs/live-tests.md."""
