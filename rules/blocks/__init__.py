"""Playing a definition's blocks, in a game made of them or on top of a built-in one."""
