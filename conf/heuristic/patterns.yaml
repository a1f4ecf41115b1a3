# Open twos, threes and fours, and lines with room for five
name: patterns
