"""Solomon Kane: four Traits, a reserve of Destin, and wounds that call for a test."""
