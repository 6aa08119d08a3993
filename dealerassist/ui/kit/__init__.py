"""The widgets that every page is built from. Their sizes are in the design units of `theme`."""
