"""The results folder: its database, and the tables and traces that are written from it."""
