"""One reader for each file type, from bytes to blocks of text."""
