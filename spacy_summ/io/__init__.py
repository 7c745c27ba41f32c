"""Input and output: document readers, tables and rendering."""
