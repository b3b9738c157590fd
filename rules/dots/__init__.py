"""What games of attributes, skills and atouts rated in dots have in common."""
