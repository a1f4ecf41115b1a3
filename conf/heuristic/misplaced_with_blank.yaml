# Cells that differ from the goal, the blank included. It is not admissible
name: misplaced_with_blank
