# Goal test on removal, a closed list, reopening, ties to the lower h
preset: default
