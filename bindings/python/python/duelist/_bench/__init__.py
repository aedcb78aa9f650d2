"""The test bench: a module for each question, with its function and its result."""
