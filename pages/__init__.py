"""The dashboard's pages. Each is a script: widgets in, results out."""
