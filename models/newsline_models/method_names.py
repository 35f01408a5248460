"""The names of the built-in methods, for programs that list them without loading any."""

METHODS = ("default", "tc+lcv1", "tc+lcv2", "tc+dsc", "tc+lcv2+dsc", "binary", "alignment")
