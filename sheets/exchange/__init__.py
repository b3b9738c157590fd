"""Files in and out: imports, exports, packs and portraits."""
