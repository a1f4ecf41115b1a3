"""A sheet of exercises and its key, as pages to print."""
