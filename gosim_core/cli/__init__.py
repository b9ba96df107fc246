"""The command line. Modules here import heavy libraries inside functions, so that help is instant."""
