"""Going from one version of a definition to another."""
