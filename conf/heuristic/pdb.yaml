# Additive pattern databases
name: pdb
partition: null  # 6-6-3 (the default), 5-5-5 or 7-8; on 3x3, 4-4 or 5-3; on 5x5, 6-6-6-6; or groups: 1,2,3/4,5
