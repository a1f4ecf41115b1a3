"""The marks of a class, and a page of feedback for each student."""
