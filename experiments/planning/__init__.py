"""From a command to a plan: Hydra composes and sweeps the keys, and the planner checks them."""
