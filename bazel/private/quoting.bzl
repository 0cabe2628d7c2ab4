"""Getting a word through copts or linkopts unchanged."""

def quote(word):
    """Protects a word from the shell-like splitting that copts and linkopts get."""
    return "'{}'".format(word.replace("'", "'\\''"))

def quote_option(word):
    """Protects a word in copts or linkopts from Make variables as well."""
    return quote(word).replace("$", "$$")
