"""The four jobs of the Explore page, one module each."""
