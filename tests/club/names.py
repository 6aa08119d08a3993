"""Names that something might take for a formula, markup, a template or a quotation."""

AWKWARD = ("=1+1", "[b]Jo", "<x>", "Tāne", "O'Neil", "W" * 200, '{0} %s "Al" \\', "@me, too")
