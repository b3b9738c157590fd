"""What a character takes along and gives back when it changes tables."""
