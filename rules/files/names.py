"""Names of the files that users download."""

from rules.text import slug

_RESERVED = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}


def file_name(title: str, extension: str) -> str:
    """Only letters, digits and hyphens, so that no system reads a path or a device in it."""
    stem = slug(title)[:60].strip("_").replace("_", "-")
    if not stem or stem in _RESERVED:
        stem = f"tablee-{stem}".rstrip("-")
    return f"{stem}.{extension}"
