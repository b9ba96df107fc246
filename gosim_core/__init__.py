"""Gene similarity from Gene Ontology annotations.

>>> import gosim_core as gosim
>>> scores = gosim.score(gosim.load(), [("TP53", "MDM2")], "hvsm", aspect="BP")
"""

import lazy_loader

from gosim_core.version import __version__ as __version__

# The public names are listed in __init__.pyi and imported on first use, to keep start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
