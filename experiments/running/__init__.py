"""Running jobs on joblib, so that a job that hangs, eats memory or crashes costs its own result and no more."""
